import { cosinesWith, likesOf } from '../data/audience';
import type { Slice } from '../data/slice';
import { itemsOf } from '../data/sparse';
import { listOf, userCount, type Explainer, type ListedItems } from './model';

/** An item of the history, and what it adds to a score or how similar it is. */
export interface Reason {
  item: number;
  value: number;
}

/** How many are kept for each recommendation. */
const mostReasons = 4;

/** The largest terms of the score of every user's first `n` items, so that a model is refitted once for all. */
export interface Contributions {
  n: number;
  /** In rows of `mostReasons`, filled with item −1. */
  item: Int32Array;
  term: Float32Array;
  /** The sum of all terms. */
  score: Float32Array;
}

export function contributionsOf(explain: Explainer, lists: ListedItems): Contributions {
  const length = userCount(lists) * lists.depth;
  const item = new Int32Array(length * mostReasons).fill(-1);
  const [term, score] = [new Float32Array(length * mostReasons), new Float32Array(length)];
  for (let user = 0; user < userCount(lists); user++) {
    listOf(lists, user).forEach((candidate, rank) => {
      const slot = user * lists.depth + rank;
      const first = slot * mostReasons;
      explain(user, candidate, (source, value) => {
        score[slot] += value;
        let at = first + mostReasons - 1;
        if (value <= term[at]) return;
        for (; at > first && value > term[at - 1]; at--) [item[at], term[at]] = [item[at - 1], term[at - 1]];
        [item[at], term[at]] = [source, value];
      });
    });
  }
  return { n: lists.depth, item, term, score };
}

/** Why an item is in a user's list. */
export type Explanation =
  /** `rest` is what all other likes add, so that it and the reasons sum to `score`. */
  | { kind: 'contributions'; reasons: Reason[]; rest: number; score: number }
  | { kind: 'similarities'; reasons: Reason[] }
  /** The list is the same for everyone, or the model had nothing to go on. */
  | { kind: 'popularity'; reasons: [] };

export const byPopularity: Explanation = { kind: 'popularity', reasons: [] };

export function explainByContributions(all: Contributions, user: number, rank: number): Explanation {
  const slot = user * all.n + rank;
  const reasons = Array.from(all.item.subarray(slot * mostReasons, (slot + 1) * mostReasons), (item, k) => ({
    item,
    value: all.term[slot * mostReasons + k],
  })).filter(({ item }) => item >= 0);
  const score = all.score[slot];
  if (!reasons.length && !score) return byPopularity;
  return {
    kind: 'contributions',
    reasons,
    rest: reasons.reduce((left, { value }) => left - value, score),
    score,
  };
}

/** The `count` of `among` that are most often liked together with an item. */
export function nearestItems(known: Slice, item: number, among: Iterable<number>, count: number): Reason[] {
  const cosines = cosinesWith(likesOf(known), item);
  return [...among]
    .filter((other) => other !== item && cosines[other] > 0)
    .sort((a, b) => cosines[b] - cosines[a])
    .slice(0, count)
    .map((other) => ({ item: other, value: cosines[other] }));
}

export const explainBySimilarities = (known: Slice, user: number, item: number): Explanation => ({
  kind: 'similarities',
  reasons: nearestItems(known, item, itemsOf(likesOf(known), user), mostReasons),
});
