import { mean, range, sum } from 'd3';
import { inverse } from 'ml-matrix';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { dot } from '../portfolio/moments';
import { seeded } from '../random';
import { beliefFinder, estimateItems, tasteSpace } from './laplace';

const [size, items, users] = [3, 6, 30];
const rng = seeded(2);
const draw = (length, scale) => Float32Array.from({ length }, () => scale * rng.normal());
const factors = { size, user: draw(users * size, 2), item: draw(items * size, 2), bias: draw(items, 3) };
const space = tasteSpace(factors, range(users));
const seen = range(12).map((k) => ({
  first: k % 6,
  second: (k + 1 + (k >> 2)) % 6,
  outcome: rng.int(3) / 2,
}));

const score = (taste, item) => factors.bias[item] + dot(taste, factors.item.subarray(item * size));

function negativeLogPosterior(taste) {
  const away = taste.map((value, k) => value - space.prior.mean[k]);
  const precision = inverse(space.prior.covariance).to2DArray();
  const misfit = sum(seen, ({ first, second, outcome }) => {
    const margin = score(taste, first) - score(taste, second);
    return outcome * Math.log1p(Math.exp(-margin)) + (1 - outcome) * Math.log1p(Math.exp(margin));
  });
  return (
    misfit +
    dot(
      away,
      precision.map((row) => dot(row, away)),
    ) /
      2
  );
}

const derivative = (f, k) => (at) => (f(at.with(k, at[k] + 1e-4)) - f(at.with(k, at[k] - 1e-4))) / 2e-4;

test('the belief sits at the posterior mode, with the inverse curvature there as its covariance', () => {
  const belief = beliefFinder(space)(seen);
  const slopes = range(size).map((k) => derivative(negativeLogPosterior, k));
  expectClose(
    slopes.map((slope) => slope(belief.mean)),
    [0, 0, 0],
    1e-5,
  );
  const curvature = slopes.map((slope) => range(size).map((k) => derivative(slope, k)(belief.mean)));
  expectClose(inverse(belief.covariance).to2DArray(), curvature, 1e-4);
});

test('with nothing seen the belief is the prior', () => {
  expectClose(Object.values(beliefFinder(space)([])), Object.values(space.prior));
});

test('μ is the mean margin over the other items, and σ is its standard deviation', () => {
  const belief = beliefFinder(space)(seen);
  const meanMargin = (item) => (taste) =>
    mean(
      range(items).filter((other) => other !== item),
      (other) => score(taste, item) - score(taste, other),
    );
  const { mu, sigma } = estimateItems(space, belief, range(items));
  expectClose(
    mu,
    range(items).map((item) => meanMargin(item)(belief.mean)),
    1e-6,
  );
  const variances = range(items).map((item) => {
    const weights = range(size).map((k) => derivative(meanMargin(item), k)(belief.mean));
    return dot(
      weights,
      belief.covariance.map((row) => dot(row, weights)),
    );
  });
  expectClose(sigma, variances.map(Math.sqrt), 1e-6);
});

test.each([[[]], [[0]], [[0, 1]]])('fewer users than factors (%j) still give a finite belief', (trained) => {
  const belief = beliefFinder(tasteSpace(factors, trained))(seen);
  expect([...belief.mean, ...belief.covariance.flat()].every(Number.isFinite)).toBe(true);
});
