import type { Pairs, Ratings } from './sparse';

/** What a file's values measure. With `counts` and `likes` every row is liked. */
export type Feedback = 'ratings' | 'counts' | 'likes' | 'pairs';

/** Feedback on one item at a time, as opposed to comparisons. */
export const itemFeedback = ['ratings', 'counts', 'likes'] as const;
export const anyFeedback = [...itemFeedback, 'pairs'] as const;

/** The range of a file's values, in its own units. */
export interface Scale {
  feedback: Feedback;
  min: number;
  max: number;
}

/** A row's part in a split. */
export const Role = { train: 0, test: 1, unused: 2 } as const;

/** Datasets that the papers report on or that anyone can download. */
export type Family = 'ml-100k' | 'ml-1m' | 'ml-latest-small' | 'movietweetings' | 'netflix';

/** A column with one value for each user, or for each item; empty where unknown. */
export interface Attribute {
  name: string;
  values: string[];
}

/** What each row of `ratings` merges: row r's events are offsets[r] … offsets[r + 1] − 1, earliest first. */
export interface Events {
  offsets: Int32Array;
  /** A rating, a quantity or 1, in the file's units. */
  value: Float32Array;
  /** Seconds since 1970, if the file has times that differ. */
  time?: Float64Array;
  /** Of one unit, if the file has prices beside its events; NaN where one is missing. */
  price?: Float32Array;
  /** An index into `kinds`, if the file has a column of kinds. */
  kind?: Uint8Array;
  /** Such as view, cart and purchase. The deepest comes last, and is the default goal. */
  kinds: string[];
}

/** Users and items are indices into `userIds` and `itemIds`, which are in `compareIds` order. */
export interface Dataset {
  name: string;
  /** A hash of the ids, rows, times, folds and scale: equal fingerprints give equal numbers. */
  fingerprint: string;
  synthetic: boolean;
  family?: Family;
  scale: Scale;
  userIds: string[];
  itemIds: string[];
  /** One for each item: its title, or "Item <id>". */
  titles: string[];
  /** The users' attributes. */
  attributes: Attribute[];
  /** `genres` (several are joined by `|`), `category` and `price` have a meaning; see `items.ts`. */
  itemAttributes?: Attribute[];
  /** In the file's units. In a dataset of pairs, these are ratings opened beside them, and only ever train. */
  ratings: Ratings;
  /** Empty unless the feedback is `pairs`. */
  pairs: Pairs;
  /** Seconds since 1970 for each row of `observations`, if the file has times that differ. */
  time?: Float64Array;
  /** Present if a user met an item more than once, or events have kinds. Otherwise each row is one event. */
  events?: Events;
  /** Splits that came with the files, as a `Role` for each row of `observations`. A given test file is `test`. */
  folds: Record<string, Uint8Array>;
}

/** The rows that a split divides. */
export const observations = (dataset: Pick<Dataset, 'scale' | 'ratings' | 'pairs'>): Ratings | Pairs =>
  dataset.scale.feedback === 'pairs' ? dataset.pairs : dataset.ratings;

const digits = /^\d+$/;

/** Ids made of digits come first, by value; the rest follow by code unit. Ties in a score follow this order. */
export function compareIds(a: string, b: string): number {
  const numeric = digits.test(a);
  if (numeric !== digits.test(b)) return numeric ? -1 : 1;
  return (numeric && Number(a) - Number(b)) || (a < b ? -1 : a > b ? 1 : 0);
}

/** The start of the top quarter of the scale: 4 of 1–5. */
export const defaultLikedThreshold = ({ min, max }: Scale): number => min + 0.75 * (max - min);

/** Maps a file's value to 1–5, where all portfolio arithmetic is done; counts go through log(1 + count). */
export function toCommonScale({ feedback, min, max }: Scale): (value: number) => number {
  if (min === max) return () => 5;
  const warp = feedback === 'counts' ? Math.log1p : (value: number) => value;
  const [low, high] = [warp(min), warp(max)];
  return (value) => 1 + (4 * (warp(value) - low)) / (high - low);
}

/** The inverse of `toCommonScale`. */
export function fromCommonScale({ feedback, min, max }: Scale): (value: number) => number {
  const between = (low: number, high: number, value: number) => low + ((value - 1) / 4) * (high - low);
  return (value) =>
    feedback === 'counts'
      ? Math.expm1(between(Math.log1p(min), Math.log1p(max), value))
      : between(min, max, value);
}
