import { bisectLeft, bisectRight, sum } from 'd3';
import type { Slice } from '../data/slice';
import { findRow, itemsOf, type Ratings } from '../data/sparse';
import { isPooled, isScored, parseMeasure, scorerFor, type Measure } from './measures';
import { judgePreferences } from './preferences';
import { candidateItems, seenItems } from '../models/candidates';
import type { ItemScorer } from '../models/model';
import type { Progress } from '../progress';
import { shuffle, type Rng } from '../random';

export interface Trial {
  known: Slice;
  heldOut: Slice;
}

/** One measure for each judged user, as a fraction. `total` is 0 where the measure does not apply to the user. */
export interface Fractions {
  right: Float64Array;
  total: Float64Array;
}

/** A mean over users or, for a pooled measure, over all their preferences together. */
export function pooled({ right, total }: Fractions): number | undefined {
  const count = sum(total);
  return count ? sum(right) / count : undefined;
}

/** No measure here is cut deeper. */
const depth = 10;

/** As `judgePreferences`, for the preferences that a user's ratings imply, without listing them. */
export function judgeRatings(
  ratings: Ratings,
  user: number,
  ranking: number[],
  k: number,
): { right: number; total: number } {
  const rows = ranking.map((item) => findRow(ratings, user, item));
  const ranked = new Set(rows);
  const below: number[] = [];
  let right = 0;
  let total = 0;
  function pass(value: number, credit: 'by order' | 'half' | 'none'): void {
    const lower = bisectLeft(below, value);
    const higher = below.length - bisectRight(below, value, lower);
    if (credit !== 'none') total += lower + higher;
    if (credit !== 'none') right += credit === 'half' ? (lower + higher) / 2 : lower;
    below.splice(lower, 0, value);
  }
  for (let row = ratings.offsets[user]; row < ratings.offsets[user + 1]; row++) {
    if (!ranked.has(row)) pass(ratings.value[row], k === Infinity ? 'half' : 'none');
  }
  for (let position = rows.length - 1; position >= 0; position--) {
    if (rows[position] >= 0) pass(ratings.value[rows[position]], position < k ? 'by order' : 'none');
  }
  return { right, total };
}

/** The first `depth` of the candidates, without sorting the rest. */
function topOf(candidates: Int32Array, scores: Float64Array): number[] {
  const top: number[] = [];
  let floor = -Infinity;
  for (let k = 0; k < candidates.length; k++) {
    const score = scores[candidates[k]];
    if (score <= floor) continue;
    top.splice(top.findLastIndex((item) => scores[item] >= score) + 1, 0, candidates[k]);
    if (top.length > depth) top.pop();
    if (top.length === depth) floor = scores[top[depth - 1]];
  }
  return top;
}

/**
 * Each measure of each user's whole ranking. Equal scores follow a random order: the neighbour methods leave most
 * items tied, and the order of ids would help them wherever popular items were numbered first.
 */
export function scoreRankings(
  scorer: ItemScorer,
  { known, heldOut }: Trial,
  users: Int32Array,
  measures: Measure[],
  rng: Rng,
  progress: Progress,
): Fractions[] {
  const candidates = shuffle(candidateItems(known), rng);
  const place = new Int32Array(known.ratings.items).fill(-1);
  candidates.forEach((item, index) => (place[item] = index));
  const seen = seenItems(known);
  const scores = new Float64Array(place.length);
  const byRank = (a: number, b: number) => scores[b] - scores[a] || place[a] - place[b];
  const { feedback, pairs, ratings, likes } = heldOut;

  /** The top, and then only those items whose order a preference asks about. */
  function shortRanking(user: number, top: number[]): number[] {
    const asked =
      feedback === 'pairs'
        ? [...itemsOf(pairs, user), ...pairs.other.subarray(pairs.offsets[user], pairs.offsets[user + 1])]
        : itemsOf(ratings, user).filter((item) => place[item] >= 0);
    return [...new Set([...top, ...asked])].sort(byRank);
  }

  function reciprocalRank(user: number): number {
    const hits = itemsOf(likes, user).filter((item) => place[item] >= 0);
    if (!hits.length) return 0;
    const first = hits.reduce((best, item) => (byRank(item, best) < 0 ? item : best));
    let rank = 1;
    for (let k = 0; k < candidates.length; k++) if (byRank(candidates[k], first) < 0) rank++;
    return 1 / rank;
  }

  const results = measures.map(() => ({
    right: new Float64Array(users.length),
    total: new Float64Array(users.length),
  }));
  users.forEach((user, index) => {
    progress(index / users.length);
    scorer(user, scores);
    for (const item of itemsOf(seen, user)) scores[item] = -Infinity;
    const top = topOf(candidates, scores);
    let ranking: number[] | undefined;
    measures.forEach((measure, column) => {
      const { k } = parseMeasure(measure);
      const { right, total } = results[column];
      if (isPooled(measure)) {
        ranking ??= shortRanking(user, top);
        const judged =
          feedback === 'pairs'
            ? judgePreferences(pairs, user, ranking, k)
            : judgeRatings(ratings, user, ranking, k);
        [right[index], total[index]] = [judged.right, judged.total];
      } else if (isScored(heldOut, user)) {
        right[index] = measure === 'MRR' ? reciprocalRank(user) : scorerFor(measure, heldOut)(user, top);
        total[index] = 1;
      }
    });
  });
  return results;
}
