import type { Slice } from '../data/slice';
import { findRow, indices, rowCount, type Pattern } from '../data/sparse';
import { candidateItems } from '../models/candidates';
import type { NumberParameter } from '../parameters';
import { shuffle, type Rng } from '../random';

/** `outcome` is 1 if `first` won, 0 if `second` won and 0.5 for a tie (Kalloori and Li, Eq. 1). */
export type Visit = (user: number, first: number, second: number, outcome: number) => void;

/** Each user's comparisons in random order. They are made on demand, as ratings give a great many. */
export interface Comparisons {
  users: number;
  items: number;
  counts: Int32Array;
  /** Visits the user's comparisons numbered `from` … `to` − 1, or all of them. */
  each(user: number, visit: Visit, from?: number, to?: number): void;
}

/** The cap on the comparisons that are derived from a user's ratings. */
export const pairsPerUser: NumberParameter = {
  label: 'Pairs for each user',
  default: 2000,
  range: [1, 100_000],
  whole: true,
};

/** The users who have a comparison. */
export const comparedUsers = ({ counts }: Comparisons): number[] =>
  [...counts.keys()].filter((user) => counts[user] > 0);

/** Every row, shuffled within its user. */
function shuffledRows({ users, offsets, item }: Pattern, rng: Rng): Int32Array {
  const rows = indices(item.length);
  for (let user = 0; user < users; user++) shuffle(rows.subarray(offsets[user], offsets[user + 1]), rng);
  return rows;
}

/** How many unseen items each like is set against, where there are no grades to compare. */
const negativesPerLike = 10;

/**
 * A slice's stated comparisons, and up to `cap` a user derived from ratings: of two rated items the higher wins,
 * and equal ratings tie. The user's items sit on a ring in random order and meet their first neighbours, then
 * their second, and so on, so no pair comes twice and a capped sample uses every item equally often.
 * Plain likes have no grades, so there a liked item beats one that the user has not seen.
 */
export function comparisonsOf(slice: Slice, cap: number, rng: Rng): Comparisons {
  const { pairs, ratings } = slice;
  const [stated, ring] = [shuffledRows(pairs, rng), shuffledRows(ratings, rng)];
  const negatives = slice.feedback === 'likes' ? shuffle(candidateItems(slice), rng) : undefined;
  const counts = indices(ratings.users).map((user) => {
    const rated = rowCount(ratings, user);
    return rowCount(pairs, user) + Math.min(cap, rated * (negatives ? negativesPerLike : (rated - 1) / 2));
  });

  function each(user: number, visit: Visit, from = 0, to = counts[user]): void {
    const statedCount = rowCount(pairs, user);
    for (let k = from; k < to && k < statedCount; k++) {
      const row = stated[pairs.offsets[user] + k];
      visit(user, pairs.item[row], pairs.other[row], pairs.value[row]);
    }
    const start = ratings.offsets[user];
    const rated = rowCount(ratings, user);
    for (let k = Math.max(0, from - statedCount); k < to - statedCount; k++) {
      const row = ring[start + (k % rated)];
      if (negatives) {
        const negative = negatives[(start * negativesPerLike + k) % negatives.length];
        if (findRow(ratings, user, negative) < 0) visit(user, ratings.item[row], negative, 1);
      } else {
        const other = ring[start + ((k + 1 + Math.floor(k / rated)) % rated)];
        const outcome = (1 + Math.sign(ratings.value[row] - ratings.value[other])) / 2;
        visit(user, ratings.item[row], ratings.item[other], outcome);
      }
    }
  }
  return { users: ratings.users, items: ratings.items, counts, each };
}
