import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { listOf, type Lists } from '../models/model';
import { serve, type Served } from '../policies/serve';
import { correlationMatrix } from '../portfolio/correlation';
import type { Progress } from '../progress';
import { learnedAppraiser, type LearnedEstimator } from './learnedEstimator';
import { blendOrder, type Pool } from './pool';
import { poolOf, poolSize } from './signals';

const poolFor = ({ lists }: LearnedEstimator, user: number, n: number) =>
  poolOf(lists, user, Math.max(n, poolSize));

/** Blend's list for every user. One with no history gets the popular list. */
export function serveBlend(
  estimator: LearnedEstimator,
  known: Slice,
  popular: Lists,
  n: number,
  b: number,
  progress: Progress,
): Served {
  const appraiser = learnedAppraiser(estimator, known);
  const { users } = known.ratings;
  return serve(users, n, (user) => {
    progress(user / users);
    if (!rowCount(known.ratings, user)) return listOf(popular, user, n);
    const pool = poolFor(estimator, user, n);
    return blendOrder(appraiser.forUser(user, pool), b, n).map((position) => pool[position]);
  });
}

export function valuePool(estimator: LearnedEstimator, known: Slice, user: number, n: number): Pool {
  const items = poolFor(estimator, user, n);
  const { mu, sigma, correlation } = learnedAppraiser(estimator, known).forUser(user, items);
  return { items, mu, sigma, correlation: correlationMatrix(items.length, correlation) };
}
