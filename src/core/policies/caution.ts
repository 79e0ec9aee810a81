import type { Predictor } from '../estimators/estimator';
import { blendOrder } from '../learned/pool';
import { listOf } from '../models/model';
import { correlationMatrix } from '../portfolio/correlation';
import type { Progress } from '../progress';
import type { Recommendations } from './recommendations';
import type { TopLists } from './topLists';

/** Another order of the same n items would change neither variety nor reach, so they are picked from this many. */
export const cautionPool = (n: number): number => Math.max(20, 2 * n);

/** At each b, the `n` items that Greedy picks from the top of a model's list. Only `users` get lists. */
export function cautiousLists(
  predictor: Predictor,
  lists: Recommendations,
  { users, n, grid }: { users: Int32Array; n: number; grid: number[] },
  progress: Progress,
): TopLists[] {
  const along = grid.map(() => ({ depth: n, item: new Int32Array(lists.fallback.length * n).fill(-1) }));
  users.forEach((user, done) => {
    progress(done / users.length);
    const pool = listOf(lists, user, cautionPool(n));
    if (lists.fallback[user] || !pool.length) {
      for (const { item } of along) item.set(pool.subarray(0, n), user * n);
      return;
    }
    const { mu, sigma, correlation } = predictor.forUser(user, pool);
    const matrix = correlationMatrix(pool.length, correlation);
    const estimates = { mu, sigma, correlation: (i: number, j: number) => matrix[i][j] };
    grid.forEach((b, step) =>
      blendOrder(estimates, b, n).forEach((place, rank) => (along[step].item[user * n + rank] = pool[place])),
    );
  });
  return along;
}
