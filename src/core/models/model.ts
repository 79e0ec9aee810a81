import type { Feedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import type { Parameters } from '../parameters';
import { within, type Progress } from '../progress';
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
  /** Each user's row, where that is not their index. */
  row?: Int32Array;
}

/** All that the rest of the program knows of a model. `P` holds its parameters' values. */
export interface Model<P, Fitted> {
  label: string;
  /** A sentence for someone who has never heard of it. */
  description: string;
  /** False for a list that needs no model of taste, and so is what personalizing has to beat. */
  personal: boolean;
  parameters: Parameters<P>;
  /** Defaults that differ on some kinds of data. */
  defaultsFor?: Partial<Record<Feedback, Partial<P>>>;
  accepts: readonly Feedback[];
  /** It is compared only on a timeline, or runs only where repeats count, or only on the short histories of Given-N. */
  needs?: 'times' | 'repeats' | 'given';
  /** Rebuilt from a short description, so it may differ from what its authors ran. */
  reconstruction?: boolean;
  /** The data on which it is compared without being asked for; by default, all that it accepts. */
  comparedOn?: readonly Feedback[];

  /** How many of the most liked items it models, if not all. */
  itemLimit?(parameters: P): number;
  /** Gives plain typed arrays, the same for the same seed. Throws a `Refusal` if training diverges. */
  fit(slice: Slice, parameters: P, rng: Rng, progress: Progress): Fitted;
  /** Fits every point of a grid as `fit` would, in any order, where that can share work. `rng` starts afresh at each call. */
  fitEach?(slice: Slice, grid: P[], rng: () => Rng, progress: Progress, use: UseFit<Fitted>): void;
  topK(fitted: Fitted, slice: Slice, depth: number): Lists;
  /** For protocols that judge a user's whole ranking. */
  scorer?(fitted: Fitted): ItemScorer;
  /** For a model whose score is a sum over the user's history. Any other is described by similarities. */
  explainer?(fitted: Fitted, slice: Slice): Explainer;
}

/** Tells `add` what each item of a user's history adds to a candidate's score. The terms sum to the score. */
export type Explainer = (user: number, item: number, add: (source: number, term: number) => void) => void;

/** Writes a user's score for every item. */
export type ItemScorer = (user: number, scores: Float64Array) => void;

/** Takes the fit at a grid's `index`, which need not outlive the call. */
export type UseFit<Fitted> = (fitted: Fitted, index: number) => void;

export function fitEach<P, Fitted>(
  model: Pick<Model<P, Fitted>, 'fit' | 'fitEach'>,
  slice: Slice,
  grid: P[],
  rng: () => Rng,
  progress: Progress,
  use: UseFit<Fitted>,
): void {
  if (model.fitEach) return model.fitEach(slice, grid, rng, progress, use);
  grid.forEach((parameters, index) => {
    const own = within(progress, index / grid.length, (index + 1) / grid.length);
    use(model.fit(slice, parameters, rng(), own), index);
  });
}

/** A user's score for an item is the dot product of their rows of `size` numbers, plus the item's bias. */
export interface Factors {
  size: number;
  user: Float32Array;
  item: Float32Array;
  bias?: Float32Array;
}

export type ListedItems = Omit<Lists, 'score'>;

export const userCount = ({ depth, item, row }: ListedItems): number => row?.length ?? item.length / depth;

/** Where a user's items and scores start. */
export const startOf = ({ depth, row }: ListedItems, user: number): number =>
  (row ? row[user] : user) * depth;

/** A user's first `count` items, without the filling. */
export function listOf(lists: ListedItems, user: number, count = lists.depth): Int32Array {
  const start = startOf(lists, user);
  const limit = start + Math.min(count, lists.depth);
  let end = start;
  while (end < limit && lists.item[end] >= 0) end++;
  return lists.item.subarray(start, end);
}

/** The lists of some users alone. All others share one empty row. */
export function keepUsers<T extends Lists>(lists: T, users: Int32Array): T {
  const { depth } = lists;
  const row = new Int32Array(userCount(lists));
  const item = new Int32Array((users.length + 1) * depth).fill(-1);
  const score = new Float32Array(item.length);
  users.forEach((user, k) => {
    const start = startOf(lists, user);
    row[user] = k + 1;
    item.set(lists.item.subarray(start, start + depth), (k + 1) * depth);
    score.set(lists.score.subarray(start, start + depth), (k + 1) * depth);
  });
  return { ...lists, item, score, row };
}

export const emptyLists = (users: number, depth: number): Lists => ({
  depth,
  item: new Int32Array(users * depth).fill(-1),
  score: new Float32Array(users * depth),
});
