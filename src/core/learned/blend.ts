import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { learned, type LearnedParts } from '../estimators/learned';
import { listOf, type Lists } from '../models/model';
import type { Recommendations } from '../policies/recommendations';
import { correlationMatrix } from '../portfolio/correlation';
import type { Progress } from '../progress';
import { blendOrder, type Pool } from './pool';
import { pooler, poolSize } from './signals';

const poolsFor = ({ signals }: LearnedParts, { ratings }: Slice, n: number) =>
  pooler(signals.lists, ratings.items, Math.max(n, poolSize));

/** Blend's lists at each of some values of b. A user with no history gets the popular list. */
export function serveBlend(
  parts: LearnedParts,
  known: Slice,
  popular: Lists,
  n: number,
  bs: number[],
  progress: Progress,
): Recommendations[] {
  const predictor = learned.open(parts, known);
  const poolOf = poolsFor(parts, known, n);
  const { users } = known.ratings;
  const fallback = new Uint8Array(users).map((_, user) => Number(!rowCount(known.ratings, user)));
  const served = bs.map(() => ({
    depth: n,
    item: new Int32Array(users * n).fill(-1),
    score: new Float32Array(users * n),
    fallback,
  }));
  for (const user of known.wanted ?? fallback.keys()) {
    progress(user / users);
    if (fallback[user]) {
      for (const { item } of served) item.set(listOf(popular, user, n), user * n);
      continue;
    }
    const pool = poolOf(user);
    const estimates = predictor.forUser(user, pool);
    served.forEach(({ item, score }, k) =>
      blendOrder(estimates, bs[k], n).forEach((position, rank) => {
        item[user * n + rank] = pool[position];
        score[user * n + rank] = estimates.mu[position];
      }),
    );
  }
  return served;
}

export function valuePool(parts: LearnedParts, known: Slice, user: number, n: number): Pool {
  const items = poolsFor(parts, known, n)(user);
  const { mu, sigma, correlation } = learned.open(parts, known).forUser(user, items);
  return { items, mu, sigma, correlation: correlationMatrix(items.length, correlation) };
}
