import type { Slice } from '../data/slice';
import type { Progress } from '../progress';
import type { Rng } from '../random';

/**
 * Each user's best candidates, best first, in rows of `depth`; a short row is filled with item −1.
 * A candidate is an item that someone rated in the slice and this user did not (among pairs, any item).
 * Equal scores rank by rising item index.
 */
export interface Lists {
  depth: number;
  item: Int32Array;
  score: Float32Array;
}

export interface Model<Settings, Fitted> {
  /** Gives plain typed arrays, the same for the same seed. Throws a `Refusal` if training diverges. */
  fit(slice: Slice, settings: Settings, rng: Rng, progress: Progress): Fitted;
  topK(fitted: Fitted, slice: Slice, depth: number): Lists;
}

/** A user's score for an item is the dot product of their rows of `size` numbers, plus the item's bias. */
export interface Factors {
  size: number;
  user: Float32Array;
  item: Float32Array;
  bias?: Float32Array;
}

/** A user's first `count` items, without the filling. */
export function listOf(
  { depth, item }: Pick<Lists, 'depth' | 'item'>,
  user: number,
  count = depth,
): Int32Array {
  const row = item.subarray(user * depth, user * depth + Math.min(count, depth));
  const end = row.indexOf(-1);
  return end < 0 ? row : row.subarray(0, end);
}
