import { array, assert, constantFrom, integer, property } from 'fast-check';
import { expect, test } from 'vitest';
import { readMarket } from '../../io/market/readMarket';
import { expectClose } from '../../testing/expectClose';
import reference from '../../testing/reference/market.json';
import { dot, momentsOf } from '../portfolio/moments';
import { optimumAt, weightsAt } from '../portfolio/path';
import { solveCappedPath } from '../portfolio/solve';
import { seeded } from '../random';
import { branchesOf } from './frontiers';
import { namedPortfolios } from './portfolios';
import { solveMarket } from './solveMarket';

const { market } = await readMarket({ path: 'prices.csv', blob: new Blob([reference.prices]) });
const fit = { market, columns: [0, 1, 2, 3, 4, 5, 6, 7], to: reference.to, holdTo: reference.holdTo };

test.each(reference.cases)(
  'with $flags, optima and growth match the reference',
  ({ flags, optima, portfolios }) => {
    const solved = solveMarket({ ...fit, ...flags });
    const { upper } = branchesOf({ ...solved, ...flags });
    for (const [b, weights] of Object.entries(optima))
      expectClose(weightsAt(upper, Number(b)), weights, 1e-6);
    const { sharpe, minimum, equal } = namedPortfolios({
      ...solved,
      ...flags,
      money: true,
      riskFree: reference.rate,
    });
    for (const [id, { held }] of Object.entries({ maximumSharpe: sharpe, minimumVariance: minimum, equal }))
      expectClose(held.growth.at(-1), portfolios[id].growth, 1e-6);
  },
);

test('no transfer within the caps improves an optimum, even where rewards tie and the caps sum to 1', () =>
  assert(
    property(
      array(integer({ min: 0, max: 5 }), { minLength: 2, maxLength: 10 }),
      constantFrom(0.1, 0.2, 0.25, 0.3, 1 / 3, 0.5, 0.7, 1),
      integer(),
      (mu, asked, seed) => {
        const rng = seeded(seed);
        const loadings = mu.map(() => Array.from({ length: 12 }, () => rng.normal()));
        const moments = { mu, covariance: loadings.map((one) => loadings.map((other) => dot(one, other))) };
        const cap = Math.max(asked, 1 / mu.length);
        const path = solveCappedPath(moments, cap);
        for (const b of [0.001, 0.05, 0.3, 2, 1000]) {
          const weights = weightsAt(path, b);
          const marginal = mu.map((reward, k) => reward - 2 * b * dot(moments.covariance[k], weights));
          const best = Math.max(...marginal.filter((_, k) => weights[k] < cap - 1e-9));
          const worst = Math.min(...marginal.filter((_, k) => weights[k] > 1e-9));
          expect(best).toBeLessThanOrEqual(worst + 1e-7);
          expectClose(
            weights.reduce((sum, weight) => sum + weight),
            1,
          );
          expectClose(Object.values(optimumAt(path, b)), Object.values(momentsOf(moments, weights)));
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  ));

test('the held-out dates leave the fit alone, and an asset that ends among them ends the holding', () => {
  const [first, ...rest] = market.series;
  const delisted = {
    values: first.values.map((price, row) => (row > 60 ? 0.9 * price : price)),
    known: first.known.slice().fill(0, 73),
  };
  const solved = solveMarket({ ...fit, market: { ...market, series: [delisted, ...rest] } });
  expectClose(solved.frontiers.mu, reference.mu);
  expect(solved.held.ends).toHaveLength(12);
  expect(solved.held.ends.at(-1)).toBe('2016-12-31');
});

test('returns give what their prices give, in the fit and after it', () => {
  const series = market.series.map(({ values, known }) => ({
    values: values.slice(1).map((price, row) => price / values[row] - 1),
    known: known.slice(1),
  }));
  const returns = { ...market, dates: market.dates.slice(1), series, quantity: 'returns' };
  const [one, other] = [market, returns].map((own) => solveMarket({ ...fit, market: own }));
  expect([other.held, other.frontiers.covariance]).toEqual([one.held, one.frontiers.covariance]);
});
