import { observations, toCommonScale, type Feedback } from './dataset';
import { eventsOf, goalTest, lastEvent, mergedValue, type HitRule, type Numbers } from './events';
import { filterRows, noRatings, type Pairs, type Ratings } from './sparse';

/** A part of a dataset, as models and measures see it: numbers only, on the 1–5 scale. */
export interface Slice {
  feedback: Feedback;
  /** One row for each user and item that have an event in the slice. */
  ratings: Ratings;
  /** The ratings that count as liked. Models learn from every kind of event, but only the goal is a hit. */
  likes: Ratings;
  pairs: Pairs;
  /** In a log that trains, the rows that reached the goal, each with the number of times that it did. */
  goals?: Ratings;
  /** What a user has had is still a candidate. */
  repeats?: boolean;
  /** It ends at one moment for all users, and is judged on what follows. */
  timeline?: boolean;
  /** The users whose lists will be read, by rising index, if not all. A model need not rank for the others. */
  wanted?: Int32Array;
  /** Where this is a history that is passed to fitted models: what they learned from, and whose items they rank. */
  population?: Slice;
}

/** The rows that would be hits: what popularity counts. */
export const hitsOf = ({ goals, likes }: Slice): Ratings => goals ?? likes;

export const populationOf = (slice: Slice): Slice => slice.population ?? slice;

export interface SliceOptions extends Omit<HitRule, 'liked'> {
  /** The seconds that make an age of 1. Without it, rows get no ages. */
  span?: number;
  /** The time from which ages count, if it is later than the last event. */
  now?: number;
  timeline?: boolean;
  /** For a slice that scores: the events that were known. What they already reached cannot be a hit again. */
  known?: (event: number) => boolean;
}

/**
 * The events that pass `keep`, merged by user and item. `liked` is a threshold in the file's units.
 * Ratings opened beside comparisons go whole into each slice that trains, and into no other.
 */
export function cutSlice(
  data: Numbers,
  keep: (event: number) => boolean,
  liked: number,
  trains: boolean,
  { goals, repeats, span, timeline, known, now = -Infinity }: SliceOptions = {},
): Slice {
  const { feedback } = data.scale;
  const events = eventsOf(data);
  const isGoal = goalTest(events, goals);
  const { time } = events;
  const aged = Boolean(time && span);
  for (let event = 0; aged && event < time!.length; event++)
    if (time![event] > now && keep(event)) now = time![event];
  const reached = (event: number) => known!(event) && isGoal(event);
  const spent = (row: number) => Boolean(known) && !repeats && lastEvent(events, row, reached) >= 0;

  /** The rows with an event that passes `test`, each with the `valueOf` those events and the age of the last. */
  function merge(
    test: (event: number) => boolean,
    valueOf = (row: number) => mergedValue(data, events, row, test),
  ) {
    const { length } = data.ratings.item;
    const value = new Float32Array(length);
    const age = aged ? new Float32Array(length) : undefined;
    return filterRows({ ...data.ratings, value, ...(age && { age }) }, (row) => {
      const last = lastEvent(events, row, test);
      if (last < 0 || spent(row)) return false;
      value[row] = valueOf(row);
      if (age) age[row] = (now - time![last]) / span!;
      return true;
    });
  }

  function keptRows(): Ratings {
    const { users, items } = observations(data);
    if (feedback === 'pairs') return trains ? data.ratings : noRatings(users, items);
    if (data.events || feedback === 'likes') return merge(keep);
    // Each row is one event, which leaves nothing to merge.
    const age = aged ? new Float32Array(time!.length) : undefined;
    for (let row = 0; age && row < age.length; row++) age[row] = (now - time![row]) / span!;
    return filterRows({ ...data.ratings, ...(age && { age }) }, keep);
  }

  const raw = keptRows();
  const map = toCommonScale(data.scale);
  const ratings = { ...raw, value: raw.value.map((value) => map(value)) };
  const threshold = Math.fround(liked);
  const allLiked = feedback === 'counts' || feedback === 'likes';
  const slice: Slice = {
    feedback,
    ratings,
    likes: allLiked ? ratings : filterRows(ratings, (row) => raw.value[row] >= threshold),
    pairs: feedback === 'pairs' ? filterRows(data.pairs, keep) : data.pairs,
    ...(repeats && { repeats }),
    ...(timeline && { timeline }),
  };
  if (!allLiked || !(goals || repeats)) return slice;

  const keepGoal = (event: number) => keep(event) && isGoal(event);
  if (!trains) return { ...slice, likes: merge(keepGoal, () => 5) };
  function timesReached(row: number): number {
    let count = 0;
    for (let event = events.offsets[row]; event < events.offsets[row + 1]; event++)
      count += Number(keepGoal(event));
    return count;
  }
  return { ...slice, goals: merge(keepGoal, timesReached) };
}
