import { median, range, sum } from 'd3';
import { log } from '../../kernels';
import { hitsOf, type Slice } from '../data/slice';
import { findRow, itemCounts, rowCount } from '../data/sparse';
import { scoredUsers } from '../measures/measures';
import { listOf, startOf } from '../models/model';
import type { Recommendations } from '../policies/recommendations';
import { fitLogistic, standardise } from './regression';
import { timeDescriber } from './timeSignals';
import { evenlySpaced } from './exampleUsers';

/** A list's usual best score. Scores are read against it, as they grow with the data that a model is fitted to. */
function usualScore(lists: Recommendations, { ratings }: Slice): number {
  const served = range(ratings.users).filter((user) => rowCount(ratings, user) && !lists.fallback[user]);
  return median(served, (user) => Math.abs(lists.score[startOf(lists, user)])) || 1;
}

/**
 * Describes an item for a user from what is at hand without another fit: its rank and score in each of `lists`,
 * how often it was met and liked, and the user's history. The ranks come first, after the constant.
 */
export function lightDescriber(
  lists: Recommendations[],
  slice: Slice,
): (user: number, items: ArrayLike<number>) => Float32Array[] {
  const { ratings } = slice;
  const likes = hitsOf(slice);
  const inTime = slice.timeline ? timeDescriber(slice) : undefined;
  const [rated, liked] = [ratings, likes].map(itemCounts);
  const likeRate = (likes.item.length + 1) / (ratings.item.length + 1);
  const logRate = (hits: number, tries: number, prior: number) =>
    log((hits + prior * likeRate) / (tries + prior));
  const units = lists.map((list) => usualScore(list, slice) / 50);

  return (user, items) => {
    const length = rowCount(ratings, user);
    const ofUser = [log(1 + length), logRate(rowCount(likes, user), length, 3), lists[0].fallback[user]];
    const ranked = lists.map((list) => listOf(list, user));
    const timesOf = inTime?.(user);
    return Array.from(items, (item) => {
      const features = [1];
      const places = ranked.map((list) => list.indexOf(item));
      places.forEach((place, k) => features.push(log(place < 0 ? 1.5 * lists[k].depth : place + 1)));
      places.forEach((place, k) => {
        const at = startOf(lists[k], user) + (place < 0 ? Math.max(0, ranked[k].length - 1) : place);
        const score = lists[k].score[at];
        features.push(Math.sign(score) * log(1 + Math.abs(score) / units[k]));
      });
      features.push(...ofUser, log(1 + rated[item]), logRate(liked[item], rated[item], 10));
      if (timesOf) features.push(...timesOf(item));
      return new Float32Array(features);
    });
  };
}

/** A validation slice, and the two lists of models that were fitted without it. */
export interface ListsValidation {
  lists: Recommendations[];
  known: Slice;
  heldOut: Slice;
}

/** On standardised features. */
const ridge = 30;
const mostUsers = 2000;
/** With fewer hits than this to learn from, the ranks alone decide. */
const leastHits = 50;
/** What the logarithm of a rank then takes from the log odds. */
const perRank = -0.3;

function examplesOf({ lists, known, heldOut }: ListsValidation, most: number, depth: number) {
  const describe = lightDescriber(lists, known);
  // In a window most users are away, and say nothing of what they would have liked.
  const users = known.timeline ? scoredUsers(heldOut) : range(known.ratings.users);
  return evenlySpaced(users, most).flatMap((user) => {
    const items = [...new Set(lists.flatMap((list) => [...listOf(list, user, depth)]))];
    return describe(user, items).map((features, at) => ({
      features,
      hit: findRow(heldOut.likes, user, items[at]) >= 0,
    }));
  });
}

/** Regresses "liked in validation" on `lightDescriber`, over the first `depth` items of each list. */
export function fitLightModel(windows: ListsValidation[], depth: number): number[] {
  const examples = windows.flatMap((each) => examplesOf(each, Math.ceil(mostUsers / windows.length), depth));
  const hits = sum(examples, ({ hit }) => Number(hit));
  if (hits < leastHits)
    return [log((hits + 1) / (examples.length - hits + 5)) - 4 * perRank, perRank, perRank];
  const unstandardised = standardise(examples);
  // Starting from the rate of hits halves the number of steps.
  const logOdds = log(hits / (examples.length - hits + 1));
  const start = Array.from(examples[0].features, (_, k) => (k ? 0 : logOdds));
  return unstandardised(fitLogistic(examples, ridge, start));
}
