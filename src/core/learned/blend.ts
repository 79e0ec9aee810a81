import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { learned, type LearnedParts } from '../estimators/learned';
import { listOf, type Lists } from '../models/model';
import type { Recommendations } from '../policies/recommendations';
import { correlationMatrix } from '../portfolio/correlation';
import type { Progress } from '../progress';
import { blendOrder, type Pool } from './pool';
import { poolOf, poolSize } from './signals';

const poolFor = ({ signals: { lists } }: LearnedParts, user: number, n: number) =>
  poolOf(lists, user, Math.max(n, poolSize));

/** Blend's list for every user. One with no history gets the popular list. */
export function serveBlend(
  parts: LearnedParts,
  known: Slice,
  popular: Lists,
  n: number,
  b: number,
  progress: Progress,
): Recommendations {
  const predictor = learned.open(parts, known);
  const { users } = known.ratings;
  const item = new Int32Array(users * n).fill(-1);
  const score = new Float32Array(users * n);
  const fallback = new Uint8Array(users).map((_, user) => Number(!rowCount(known.ratings, user)));
  for (let user = 0; user < users; user++) {
    progress(user / users);
    if (fallback[user]) {
      item.set(listOf(popular, user, n), user * n);
      continue;
    }
    const pool = poolFor(parts, user, n);
    const estimates = predictor.forUser(user, pool);
    blendOrder(estimates, b, n).forEach((position, rank) => {
      item[user * n + rank] = pool[position];
      score[user * n + rank] = estimates.mu[position];
    });
  }
  return { depth: n, item, score, fallback };
}

export function valuePool(parts: LearnedParts, known: Slice, user: number, n: number): Pool {
  const items = poolFor(parts, user, n);
  const { mu, sigma, correlation } = learned.open(parts, known).forUser(user, items);
  return { items, mu, sigma, correlation: correlationMatrix(items.length, correlation) };
}
