import { range, sum } from 'd3';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { pooler } from './pool';
import { fitLogistic } from './regression';

const group = (x, hits, misses) =>
  range(hits + misses).map((k) => ({ features: Float32Array.of(1, x), hit: k < hits }));

test('on two groups, the regression gives their log odds', () => {
  const [intercept, slope] = fitLogistic([...group(0, 2000, 8000), ...group(1, 6000, 4000)], 0, [0, 0]);
  expect(intercept).toBeCloseTo(Math.log(2 / 8), 4);
  expect(intercept + slope).toBeCloseTo(Math.log(6 / 4), 4);
});

test('with a penalty, the gradient vanishes at the fit, even if the groups are separable', () => {
  const examples = [...group(-1, 0, 30), ...group(2, 10, 0)];
  const [intercept, slope] = fitLogistic(examples, 3, [0, 0]);
  const gradient = sum(
    examples,
    ({ features: [, x], hit }) => x * (1 / (1 + Math.exp(-intercept - slope * x)) - hit),
  );
  expectClose(gradient, -3 * slope, 1e-4);
});

test('the pool ranks by Σ 1/(10 + rank)', () => {
  const list = (...items) => ({ depth: 3, item: Int32Array.from(items) });
  // 1/12 + 1/13 for item 5 beats 1/11 for items 4 and 7, which tie.
  expect(pooler([list(7, 5, 9), list(4, 8, 5)], 10, 4)(0)).toEqual([5, 4, 7, 8]);
});
