import { expect, test } from 'vitest';
import { freeRiskAversion } from './freeRiskAversion';

/** 100 users whose scores lie `noise` either side of a mean. */
const around = (mean, noise = 0) =>
  Float64Array.from({ length: 100 }, (_, user) => mean + (user % 2 ? noise : -noise));
const grid = [0.1, 0.3, 1];

test.each([
  ['a loss within the noise is no cost', [0.5, 0.5, 0.495], 1],
  ['a loss beyond it is', [0.5, 0.495, 0.48], 0.3],
  ['what the boldest b gains is not given away', [0.6, 0.595, 0.5], 0.3],
  ['if all lose to a plain list, the least loss is taken', [0.3, 0.4, 0.35], 0.3],
])('%s', (_, [boldest, ...others], b) => {
  const picked = [around(boldest), ...others.map((mean) => around(mean, 0.1))];
  expect(freeRiskAversion(grid, { plain: [around(0.2), around(0.5)], picked })).toBe(b);
});
