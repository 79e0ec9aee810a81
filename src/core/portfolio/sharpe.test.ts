import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { solveMarket } from '../market/solveMarket';
import { syntheticMarket } from '../market/synthetic';
import { frontierPoint, weightsAt } from './path';
import { maximumSharpe, sharpeRatio } from './sharpe';

const market = syntheticMarket();
const { mu, covariance, long, short, cloud } = solveMarket({ market }).frontiers;

test('with short positions, the weights follow Σ⁻¹(μ − rate)', () => {
  const raw = solve(new Matrix(covariance), Matrix.columnVector(mu).sub(0.02));
  expectClose(
    weightsAt(short.upper, 1 / (2 * maximumSharpe(short.upper, 0.02))),
    raw.div(raw.sum()).to1DArray(),
  );
});

test.each([0, 0.02, 0.05, 0.09])('without them, nothing feasible has a higher ratio at rate %f', (rate) => {
  const best = sharpeRatio(frontierPoint(long.upper, maximumSharpe(long.upper, rate)), rate);
  const along = Array.from({ length: 5000 }, (_, k) => frontierPoint(long.upper, k / 1000));
  const highest = Math.max(...[...cloud, ...along].map((point) => sharpeRatio(point, rate)));
  expect(highest).toBeLessThanOrEqual(best + 1e-12);
  expect(highest).toBeCloseTo(best, 4);
});

test('there is none where no line from the rate touches the frontier', () => {
  expect(maximumSharpe(short.upper, frontierPoint(short.upper, 0).mean + 0.001)).toBeUndefined();
  expect(maximumSharpe(long.upper, Math.max(...mu) + 0.001)).toBeUndefined();
});
