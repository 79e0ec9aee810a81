import { expect, test } from 'vitest';
import { ridgeRows } from '../../testing/textbook';
import { sliceOf, tableOf } from '../../testing/tinySlices';
import { transpose } from '../data/sparse';
import { silent } from '../progress';
import { seeded } from '../random';
import { fitAls } from './als';

const [users, items, size] = [40, 30, 3];
const truth = (user, item) => 2 + (user % 3) * (item % 2) + (item % 5) / 4;
const rng = seeded(1);
/** The last user and the last item have no rating. */
const { ratings } = sliceOf(
  tableOf(users, items, (user, item) =>
    user < users - 1 && item < items - 1 && rng.float() < 0.6 ? truth(user, item) : null,
  ),
);
const fit = (regularisation, iterations, shrinkTo) =>
  fitAls(ratings, { factors: size, regularisation, iterations }, shrinkTo, seeded(2), silent);

test('recovers the missing entries of a matrix of low rank', () => {
  const fitted = fit(0.05, 60, 'zero');
  tableOf(users - 1, items - 1, (user, item) => {
    let predicted = 0;
    for (let k = 0; k < size; k++) predicted += fitted.user[user * size + k] * fitted.item[item * size + k];
    expect(Math.abs(predicted - truth(user, item))).toBeLessThan(0.1);
  });
});

test.each(['zero', 'mean'])(
  'a step shrinks toward %s, which is all that an unrated item gets',
  (shrinkTo) => {
    const [before, after] = [fit(5, 3, shrinkTo), fit(5, 4, shrinkTo)];
    const centre = new Float32Array(size);
    if (shrinkTo === 'mean')
      before.item.subarray(0, -size).forEach((value, at) => (centre[at % size] += value / (items - 1)));
    const expected = ridgeRows(transpose(ratings), after.user, size, 5, centre);
    expected.forEach((value, at) => expect(after.item[at]).toBeCloseTo(value, 4));
    centre.forEach((value, k) => expect(after.item.at(k - size)).toBeCloseTo(value, 4));
  },
);
