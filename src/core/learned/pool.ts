import { greedyOrder } from '../portfolio/greedy';
import type { Estimates } from '../portfolio/portfolio';

/** One user's valued pool, from which their Blend at any b follows at once. */
export interface Pool {
  items: number[];
  mu: number[];
  sigma: number[];
  correlation: number[][];
}

/** What a pool says of the items at some of its positions. */
export const estimatesAt = ({ mu, sigma, correlation }: Pool, positions: number[]): Estimates => ({
  mu: positions.map((k) => mu[k]),
  sigma: positions.map((k) => sigma[k]),
  correlation: (i, j) => correlation[positions[i]][positions[j]],
});

/** Positions in a pool of the n items that Blend picks: Greedy over the whole pool, which as b → 0 ranks by μ. */
export const blendOrder = ({ mu, sigma, correlation }: Estimates, b: number, n: number): number[] =>
  greedyOrder(mu, (i, j) => (i === j ? 1 : correlation(i, j)) * sigma[i] * sigma[j], b, n);
