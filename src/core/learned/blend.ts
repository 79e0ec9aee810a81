import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { listOf, type Lists } from '../models/model';
import { serve, type Served } from '../policies/serve';
import { correlationMatrix } from '../portfolio/correlation';
import { greedyOrder } from '../portfolio/greedy';
import type { Estimates } from '../portfolio/portfolio';
import type { Progress } from '../progress';
import { learnedAppraiser, type LearnedEstimator } from './learnedEstimator';
import { poolOf, poolSize } from './signals';

/** Positions in a pool of the n items that Blend picks: Greedy over the whole pool, which as b → 0 ranks by μ. */
export const blendOrder = ({ mu, sigma, correlation }: Estimates, b: number, n: number): number[] =>
  greedyOrder(mu, (i, j) => (i === j ? 1 : correlation(i, j)) * sigma[i] * sigma[j], b, n);

const poolFor = ({ lists }: LearnedEstimator, user: number, n: number) => poolOf(lists, user, Math.max(n, poolSize));

/** Blend's list for every user. One with no history gets the popular list. */
export function serveBlend(estimator: LearnedEstimator, known: Slice, popular: Lists, n: number, b: number, progress: Progress): Served {
  const appraiser = learnedAppraiser(estimator, known);
  const { users } = known.ratings;
  return serve(users, n, (user) => {
    progress(user / users);
    if (!rowCount(known.ratings, user)) return listOf(popular, user, n);
    const pool = poolFor(estimator, user, n);
    return blendOrder(appraiser.forUser(user, pool), b, n).map((position) => pool[position]);
  });
}

/** One user's valued pool, from which their Blend at any b follows at once. */
export interface Pool {
  items: number[];
  mu: number[];
  sigma: number[];
  correlation: number[][];
}

export function valuePool(estimator: LearnedEstimator, known: Slice, user: number, n: number): Pool {
  const items = poolFor(estimator, user, n);
  const { mu, sigma, correlation } = learnedAppraiser(estimator, known).forUser(user, items);
  return { items, mu, sigma, correlation: correlationMatrix(items.length, correlation) };
}

/** What a pool says of the items at some of its positions. */
export const estimatesAt = ({ mu, sigma, correlation }: Pool, positions: number[]): Estimates => ({
  mu: positions.map((k) => mu[k]),
  sigma: positions.map((k) => sigma[k]),
  correlation: (i, j) => correlation[positions[i]][positions[j]],
});
