import { observations, toCommonScale, type Dataset, type Feedback } from './dataset';
import { filterRows, noRatings, type Pairs, type Ratings } from './sparse';

/** A part of a dataset, as models and measures see it: numbers only, on the 1–5 scale. */
export interface Slice {
  feedback: Feedback;
  ratings: Ratings;
  /** The ratings that count as liked. */
  likes: Ratings;
  pairs: Pairs;
}

export type Numbers = Pick<Dataset, 'scale' | 'ratings' | 'pairs' | 'time'>;

/**
 * The observations whose row passes `keep`. `liked` is a threshold in the file's units.
 * Ratings opened beside comparisons go whole into each slice that trains, and into no other.
 */
export function cutSlice(
  data: Numbers,
  keep: (row: number) => boolean,
  liked: number,
  trains: boolean,
): Slice {
  const { feedback } = data.scale;
  const kept = filterRows(observations(data), keep);
  const raw = !('other' in kept) ? kept : trains ? data.ratings : noRatings(kept.users, kept.items);
  const map = toCommonScale(data.scale);
  const ratings = { ...raw, value: raw.value.map((value) => map(value)) };
  const threshold = Math.fround(liked);
  const allLiked = feedback === 'counts' || feedback === 'likes';
  return {
    feedback,
    ratings,
    likes: allLiked ? ratings : filterRows(ratings, (row) => raw.value[row] >= threshold),
    pairs: 'other' in kept ? kept : data.pairs,
  };
}
