import { range } from 'd3';
import { seeded } from '../core/random';

/**
 * Synthetic events at times 0 to 1000. Each user keeps to one of three groups of items, and the fashion within a
 * group moves on. With `kinds` they are views and purchases, and otherwise ratings.
 */
export function tinyLog({ users = 90, kinds = false, seed = 1 } = {}) {
  const rng = seeded(seed, 'log');
  return range(users).flatMap((user) =>
    range(16).map(() => {
      const time = rng.int(1001);
      const group = rng.float() < 0.8 ? user % 3 : rng.int(3);
      const row = {
        user: String(10 * user),
        item: String(10 * (3 * (Math.floor(time / 100) + rng.int(10)) + group)),
        time,
      };
      return kinds
        ? { ...row, value: 1, kind: rng.float() < 0.5 ? 'view' : 'purchase' }
        : { ...row, value: 2 + rng.int(4) };
    }),
  );
}

/** Settings that make every model quick on so little data. */
export const quickModels = {
  bpr: { factors: 8, epochs: 5 },
  ials: { factors: 8, iterations: 2 },
  pmf: { factors: 4, iterations: 3 },
};
