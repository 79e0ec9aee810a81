import { range } from 'd3';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { sliceOf, tableOf } from '../../testing/tinySlices';
import { silent } from '../progress';
import { seeded } from '../random';
import { cpr, cprStep, crossEntropySlope, printedSlope } from './cpr';
import { listOf } from './model';

const size = 3;
const [rate, regularisation] = [0.1, 0.3];

function randomModel() {
  const rng = seeded(5);
  const vector = (length) => Float64Array.from({ length }, () => rng.normal());
  return { size, user: vector(size), item: vector(2 * size), bias: vector(2) };
}

const marginOf = ({ user, item, bias }) =>
  range(size).reduce((sum, k) => sum + user[k] * (item[k] - item[size + k]), bias[0] - bias[1]);

/** Eq. 4, as the paper writes it. */
function entropy(margin, r) {
  const chance = 1 / (1 + Math.exp(-margin));
  return -r * Math.log(chance) - (1 - r) * Math.log(1 - chance);
}

describe.each([
  ['the cross-entropy', crossEntropySlope, entropy],
  [
    'the printed loss',
    printedSlope,
    (margin, r) => (r ? entropy(margin, r) - r : entropy(-margin, 1) - 1) ** 2 / 2,
  ],
])('a step on %s', (_, slope, loss) => {
  test.each([1, 0.5, 0])('follows the gradient by finite differences, for outcome %s', (outcome) => {
    const stepped = randomModel();
    cprStep(stepped, { rate, regularisation }, slope)(0, 0, 1, outcome);
    for (const part of ['user', 'item', 'bias']) {
      const before = randomModel()[part];
      const gradient = before.map((value, at) => {
        const [up, down] = [1e-6, -1e-6].map((nudge) => {
          const model = randomModel();
          model[part][at] += nudge;
          return loss(marginOf(model), outcome) + (regularisation * (value + nudge) ** 2) / 2;
        });
        return (up - down) / 2e-6;
      });
      expectClose(
        before.map((value, at) => (value - stepped[part][at]) / rate),
        gradient,
        1e-7,
      );
    }
  });

  test.each([1, 0.5, 0])('is the same with the items swapped, for outcome %s', (outcome) => {
    const [plain, swapped] = [randomModel(), randomModel()];
    cprStep(plain, { rate, regularisation }, slope)(0, 0, 1, outcome);
    cprStep(swapped, { rate, regularisation }, slope)(0, 1, 0, 1 - outcome);
    expectClose(Object.values(swapped), Object.values(plain), 1e-12);
  });
});

test('the printed loss is least where the winner trails by ln(e − 1)', () => {
  const margin = -Math.log(Math.E - 1);
  expect(printedSlope(margin, 1)).toBeCloseTo(0, 12);
  expect(printedSlope(margin + 0.1, 1)).toBeGreaterThan(0);
});

const settings = { factors: 10, rate: 0.05, regularisation: 0.02, epochs: 30, pairsPerUser: 100 };
const unseen = (user, item) => item >> 1 === (user >> 1) % 6;
const camps = sliceOf(
  tableOf(24, 12, (user, item) => (unseen(user, item) ? null : (user + item) % 2 ? 1 : 5)),
);

test.each([
  ['ratings', camps],
  ['plain likes', { ...camps, feedback: 'likes', ratings: camps.likes }],
])('CPR learns two opposed tastes from %s', (_, slice) => {
  const lists = cpr.topK(cpr.fit(slice, settings, seeded(1), silent), slice, 1);
  for (const user of range(24)) expect(listOf(lists, user)[0] % 2).toBe(user % 2);
});

test('CPR repeats itself for a seed', () => {
  expect(cpr.fit(camps, settings, seeded(7), silent)).toEqual(cpr.fit(camps, settings, seeded(7), silent));
});

test('CPR refuses a rate at which it diverges', () => {
  expect(() => cpr.fit(camps, { ...settings, rate: 1e6 }, seeded(1), silent)).toThrow(/Diverged at epoch 1/);
});
