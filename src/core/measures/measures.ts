import type { Feedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import { findRow, rowCount } from '../data/sparse';
import { judgePreferences, strictPreferences } from './preferences';

type List = ArrayLike<number>;

interface Definition {
  /** With `k` for the cut-off. */
  definition: string;
  score: (heldOut: Slice, user: number, list: List, k: number) => number;
}

const discount = (position: number) => 1 / Math.log2(position + 2);
const discounts = Array.from({ length: 100 }, (_, position) => discount(position));

function idealGain(count: number): number {
  let sum = 0;
  for (let position = 0; position < count; position++) sum += discounts[position];
  return sum;
}

/** Σ gain over the liked items in the top k; `gain` gets the position from 0 and the hits so far, itself included. */
function sumOverHits({ likes }: Slice, user: number, list: List, k: number, gain: Gain): number {
  let sum = 0;
  let hits = 0;
  for (let position = 0; position < k && position < list.length; position++) {
    if (findRow(likes, user, list[position]) >= 0) sum += gain(position, ++hits);
  }
  return sum;
}

type Gain = (position: number, hits: number) => number;
const one: Gain = () => 1;
const discounted: Gain = (position) => discounts[position];
const precision: Gain = (position, hits) => hits / (position + 1);
const reciprocal: Gain = (position, hits) => (hits === 1 ? 1 / (position + 1) : 0);

function preferenceShare({ pairs }: Slice, user: number, list: List, k: number): number {
  const { right, total } = judgePreferences(pairs, user, list, k);
  return total ? right / total : 0.5;
}

const families = {
  P: {
    definition: 'The share of the top k that the user liked in the held-out data.',
    score: (heldOut, user, list, k) => sumOverHits(heldOut, user, list, k, one) / k,
  },
  Recall: {
    definition: 'The share of the user’s liked held-out items that are in the top k.',
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, one) / rowCount(heldOut.likes, user),
  },
  MAP: {
    definition:
      'The precision at each hit in the top k, summed and divided by the number of liked held-out items.',
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, precision) / rowCount(heldOut.likes, user),
  },
  NDCG: {
    definition: 'Hits in the top k, each worth 1/log₂(position + 1), as a share of the best score possible.',
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, discounted) / idealGain(Math.min(k, rowCount(heldOut.likes, user))),
  },
  PaperNDCG: {
    definition:
      'Each held-out rating r in the top k is worth (2ʳ − 1)/log₂(position + 1), as a share of the score of k five-star items.',
    score({ ratings }, user, list, k) {
      let sum = 0;
      for (let position = 0; position < k && position < list.length; position++) {
        const row = findRow(ratings, user, list[position]);
        if (row >= 0) sum += (2 ** ratings.value[row] - 1) * discounts[position];
      }
      return sum / (31 * idealGain(k));
    },
  },
  MRR: {
    definition: 'One over the position of the first hit in the top k, or 0 if there is none.',
    score: (heldOut, user, list, k) => sumOverHits(heldOut, user, list, k, reciprocal),
  },
  NoHit: {
    definition: 'The share of users with no hit in the top k. Lower is better.',
    score: (heldOut, user, list, k) => (sumOverHits(heldOut, user, list, k, one) ? 0 : 1),
  },
  RankHit: {
    definition:
      'The share of strict held-out preferences that the ranking orders rightly. One between two items that it leaves out counts as half.',
    score: preferenceShare,
  },
  ppref: {
    definition:
      'The share of strict held-out preferences ordered rightly, among those with an item in the top k. A user with none counts as ½.',
    score: preferenceShare,
  },
} satisfies Record<string, Definition>;

type Family = keyof typeof families;

/** A name such as `P@5`. Without a cut-off the whole list counts. */
export type Measure = `${Family}@${number}` | 'MRR' | 'RankHit';

export function parseMeasure(measure: Measure): { family: Family; k: number } {
  const [family, k] = measure.split('@');
  return { family: family as Family, k: k ? Number(k) : Infinity };
}

export function defineMeasure(measure: Measure): string {
  const { family, k } = parseMeasure(measure);
  const { definition } = families[family];
  return k === Infinity
    ? definition.replace('the top k', 'the ranking')
    : definition.replace(/\bk\b/g, String(k));
}

/** 1 if more is better, −1 if less is. */
export const directionOf = (measure: Measure): number => (measure.startsWith('NoHit') ? -1 : 1);

export type Scorer = (user: number, list: List) => number;

/** Scores a list for one of the `scoredUsers`. */
export function scorerFor(measure: Measure, heldOut: Slice): Scorer {
  const { family, k } = parseMeasure(measure);
  const { score }: { score: Definition['score'] } = families[family];
  return (user, list) => score(heldOut, user, list, k);
}

/** Whether the user liked each item in the held-out data. */
export const hitsAmong = ({ likes }: Slice, user: number, items: List): boolean[] =>
  Array.from(items, (item) => findRow(likes, user, item) >= 0);

export const isScored = (heldOut: Slice, user: number): boolean =>
  heldOut.feedback === 'pairs'
    ? strictPreferences(heldOut.pairs, user) > 0
    : rowCount(heldOut.likes, user) > 0;

/** The users with a liked held-out item or, among pairs, a strict held-out preference. The rest are skipped. */
export const scoredUsers = (heldOut: Slice): Int32Array =>
  Int32Array.from({ length: heldOut.ratings.users }, (_, user) => user).filter((user) =>
    isScored(heldOut, user),
  );

/** The measure by which lists are tuned, chosen and compared unless another is named. */
export const mainMeasure = (feedback: Feedback, n: number): Measure =>
  feedback === 'pairs' ? 'RankHit' : `NDCG@${n}`;
