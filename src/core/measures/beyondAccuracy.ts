import { mean, sum } from 'd3';
import { itemsMetBy, likesOf, pairCosine } from '../data/audience';
import { genreMix, type Genres } from '../data/items';
import type { Slice } from '../data/slice';
import { itemCounts, itemsOf, rowCount, transpose } from '../data/sparse';
import { candidateItems } from '../models/candidates';
import { listOf, type Lists } from '../models/model';

type TopLists = Pick<Lists, 'depth' | 'item'>;

/** What lists are judged against, and whose lists count. */
export interface Setting {
  known: Slice;
  genres: Genres | undefined;
  users: Int32Array;
}

interface Definition {
  /** `noun` is "genre" or "category", where items have one. */
  definition(noun: string | undefined): string;
  lowerIsBetter?: boolean;
  /** It is a share of a whole. */
  share?: boolean;
  /** Does once the work that all policies share. Each value is undefined where no list has one. */
  over(setting: Setting, policies: TopLists[]): (number | undefined)[];
}

/** How many of the users' lists each item is in. */
export function exposureOf(lists: TopLists, users: Int32Array, items: number): Int32Array {
  const counts = new Int32Array(items);
  for (const user of users) for (const item of listOf(lists, user)) counts[item]++;
  return counts;
}

/** Aggregates over the catalogue: one figure from the exposure of every candidate. */
const ofExposure =
  (figure: (exposure: Int32Array) => number): Definition['over'] =>
  ({ known, users }, policies) => {
    const candidates = candidateItems(known);
    return policies.map((lists) => {
      const counts = exposureOf(lists, users, known.ratings.items);
      const exposure = candidates.map((item) => counts[item]);
      return exposure.some(Boolean) ? figure(exposure) : undefined;
    });
  };

/** Aggregates as a mean over the users whose list has a value. */
const meanOverUsers = (
  users: Int32Array,
  policies: TopLists[],
  valueOf: (list: Int32Array) => number | undefined,
) => policies.map((lists) => mean(users, (user) => valueOf(listOf(lists, user))));

/** Σ (2k − m − 1)·xₖ / (m Σx), for m values in rising order. */
const gini = (values: Int32Array): number =>
  sum(values.toSorted(), (value, k) => (2 * k + 1 - values.length) * value) / (values.length * sum(values));

/** Comparing two items' users is slow, so beyond this many pairs evenly spaced users stand for all. */
const mostPairs = 50_000;

function meanDistance(list: ArrayLike<number>, cosine: (i: number, j: number) => number) {
  let total = 0;
  for (let i = 0; i < list.length; i++) for (let j = 0; j < i; j++) total += 1 - cosine(list[i], list[j]);
  return list.length > 1 ? total / ((list.length * (list.length - 1)) / 2) : undefined;
}

function diversity({ known, genres, users }: Setting, policies: TopLists[]) {
  if (genres) {
    const { ofItem } = genres;
    function cosine(i: number, j: number) {
      let shared = 0;
      for (const genre of ofItem[i]) shared += Number(ofItem[j].includes(genre));
      return shared / Math.sqrt(ofItem[i].length * ofItem[j].length);
    }
    const hasGenre = (item: number) => ofItem[item].length > 0;
    return meanOverUsers(users, policies, (list) =>
      meanDistance(list.every(hasGenre) ? list : list.filter(hasGenre), cosine),
    );
  }
  const cosine = pairCosine(transpose(itemsMetBy(known)));
  const n = Math.max(2, ...policies.map(({ depth }) => depth));
  const step = Math.ceil((users.length * n * (n - 1)) / 2 / mostPairs);
  const sample = users.filter((_, k) => k % step === 0);
  return meanOverUsers(sample, policies, (list) => meanDistance(list, cosine));
}

/** Keeps the divergence finite for a list that lacks one of the user's genres. */
const alpha = 0.01;

/** KL(p ‖ (1 − α)q + αp), for the genre mixes p of a user's likes and q of their list (Steck 2018). */
function calibration({ known, genres, users }: Setting, policies: TopLists[]) {
  if (!genres) return policies.map(() => undefined);
  const likes = likesOf(known);
  const sums = policies.map(() => ({ total: 0, count: 0 }));
  for (const user of users) {
    const liked = genreMix(genres, itemsOf(likes, user));
    if (!liked.size) continue;
    policies.forEach((lists, k) => {
      const listed = genreMix(genres, listOf(lists, user));
      if (!listed.size) return;
      // Each genre that the list lacks adds p·ln(1/α), so only the list's own need to be visited.
      let lacking = 1;
      for (const [genre, q] of listed) {
        const p = liked.get(genre) ?? 0;
        if (p) sums[k].total += p * Math.log(p / ((1 - alpha) * q + alpha * p));
        lacking -= p;
      }
      sums[k].total -= lacking * Math.log(alpha);
      sums[k].count++;
    });
  }
  return sums.map(({ total, count }) => (count ? Math.max(0, total / count) : undefined));
}

const definitions = {
  Coverage: {
    definition: () => 'The share of candidate items that are in somebody’s list.',
    share: true,
    over: ofExposure((exposure) => exposure.filter(Boolean).length / exposure.length),
  },
  Gini: {
    definition: () =>
      'How unequally the candidates are shown: 0 if all are shown equally often, near 1 if a few fill every list.',
    lowerIsBetter: true,
    over: ofExposure(gini),
  },
  Novelty: {
    definition: () =>
      'How little known a list’s items are: the mean of −log₂(the share of users with the item in training). One more means half as many users.',
    over({ known, users }, policies) {
      const met = itemsMetBy(known);
      const withHistory = sum(met.offsets.subarray(1), (_, user) => Number(rowCount(met, user) > 0));
      const bits = Float64Array.from(itemCounts(met), (count) => Math.log2(withHistory / (count || 1)));
      return meanOverUsers(users, policies, (list) => mean(list, (item) => bits[item]));
    },
  },
  Diversity: {
    definition: (noun) =>
      `How unlike two items of one list are, by ${noun ?? 'the users that they share'}: from 0 for alike to 1 for nothing in common.`,
    over: diversity,
  },
  Calibration: {
    definition: (noun = 'genre') =>
      `How far a list’s ${noun} mix is from that of the user’s likes (Steck 2018): 0 if they match, 4.6 if they share nothing.`,
    lowerIsBetter: true,
    over: calibration,
  },
} satisfies Record<string, Definition>;

/** A measure of what lists hold, whether or not it was a hit. */
export type BeyondMeasure = keyof typeof definitions;

export const beyondMeasures = Object.keys(definitions) as BeyondMeasure[];

export const beyondMeasure = (id: BeyondMeasure): Definition => definitions[id];

/** Without those that the data or the lists give no value for. */
export type BeyondValues = Partial<Record<BeyondMeasure, number>>;

/** For each policy, the measures of its lists, all of which count to their full depth. */
export function measureBeyond(setting: Setting, policies: TopLists[], ids = beyondMeasures): BeyondValues[] {
  const columns = ids.map((id) => beyondMeasure(id).over(setting, policies));
  return policies.map((_, row) =>
    Object.fromEntries(
      ids.flatMap((id, k) => (columns[k][row] === undefined ? [] : [[id, columns[k][row]]])),
    ),
  );
}
