import type { Feedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import { findRow, indices, rowCount } from '../data/sparse';
import { judgePreferences, strictPreferences } from './preferences';

type List = ArrayLike<number>;

interface Definition {
  /** With `k` for the cut-off. */
  definition: string;
  /** It judges the order of held-out comparisons, and not hits. */
  ofPreferences?: boolean;
  lowerIsBetter?: boolean;
  /** It aggregates over all users' preferences together, as Kalloori and Li's do, and is not a mean over users. */
  pooled?: boolean;
  /** The cut-offs at which tables show it for lists of `n`; Infinity is the whole ranking. */
  cutOffs(n: number): number[];
  score: (heldOut: Slice, user: number, list: List, k: number) => number;
}

const atLength = (n: number) => [n];
const alsoAtTheTop = (n: number) => [3, 5].filter((k) => k < n).concat(n);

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
    cutOffs: alsoAtTheTop,
    score: (heldOut, user, list, k) => sumOverHits(heldOut, user, list, k, one) / k,
  },
  NDCG: {
    definition: 'Hits in the top k, each worth 1/log₂(position + 1), as a share of the best score possible.',
    cutOffs: alsoAtTheTop,
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, discounted) / idealGain(Math.min(k, rowCount(heldOut.likes, user))),
  },
  MRR: {
    definition: 'One over the position of the first hit in the top k, or 0 if there is none.',
    cutOffs: atLength,
    score: (heldOut, user, list, k) => sumOverHits(heldOut, user, list, k, reciprocal),
  },
  MAP: {
    definition:
      'The precision at each hit in the top k, summed and divided by the number of liked held-out items.',
    cutOffs: atLength,
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, precision) / rowCount(heldOut.likes, user),
  },
  Recall: {
    definition: 'The share of the user’s liked held-out items that are in the top k.',
    cutOffs: atLength,
    score: (heldOut, user, list, k) =>
      sumOverHits(heldOut, user, list, k, one) / rowCount(heldOut.likes, user),
  },
  NoHit: {
    definition: 'The share of users with no hit in the top k. Lower is better.',
    lowerIsBetter: true,
    cutOffs: atLength,
    score: (heldOut, user, list, k) => (sumOverHits(heldOut, user, list, k, one) ? 0 : 1),
  },
  PaperNDCG: {
    definition:
      'Each held-out rating r in the top k is worth (2ʳ − 1)/log₂(position + 1), as a share of the score of k five-star items.',
    cutOffs: () => [],
    score({ ratings }, user, list, k) {
      let sum = 0;
      for (let position = 0; position < k && position < list.length; position++) {
        const row = findRow(ratings, user, list[position]);
        if (row >= 0) sum += (2 ** ratings.value[row] - 1) * discounts[position];
      }
      return sum / (31 * idealGain(k));
    },
  },
  RankHit: {
    definition:
      'The share of a user’s strict held-out preferences that the ranking orders rightly. One between two items that it leaves out counts as half.',
    ofPreferences: true,
    cutOffs: () => [Infinity],
    score: preferenceShare,
  },
  ppref: {
    definition:
      'The share of strict held-out preferences ordered rightly, among those with an item in the top k. A user with none counts as ½.',
    ofPreferences: true,
    cutOffs: atLength,
    score: preferenceShare,
  },
  'Pooled RankHit': {
    definition:
      'The share of all users’ strict held-out preferences, taken together, that the rankings order rightly.',
    ofPreferences: true,
    pooled: true,
    cutOffs: () => [],
    score: preferenceShare,
  },
  'Pooled ppref': {
    definition:
      'The share ordered rightly of all users’ strict held-out preferences that have an item in the top k.',
    ofPreferences: true,
    pooled: true,
    cutOffs: () => [],
    score: preferenceShare,
  },
} satisfies Record<string, Definition>;

type Family = keyof typeof families;

const definitionOf = (family: Family): Definition => families[family];

/** A name such as `P@5`. Without a cut-off the whole list counts. */
export type Measure = `${Family}@${number}` | 'MRR' | 'RankHit' | 'Pooled RankHit';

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

export const isPooled = (measure: Measure): boolean =>
  definitionOf(parseMeasure(measure).family).pooled ?? false;

/** 1 if more is better, −1 if less is. */
export const directionOf = (measure: Measure): number =>
  definitionOf(parseMeasure(measure).family).lowerIsBetter ? -1 : 1;

/** Every measure that suits the data, for lists of `n`. */
export const measuresFor = (feedback: Feedback, n: number): Measure[] =>
  (Object.keys(families) as Family[])
    .filter((family) => Boolean(definitionOf(family).ofPreferences) === (feedback === 'pairs'))
    .flatMap((family) =>
      definitionOf(family)
        .cutOffs(n)
        .map((k) => (k === Infinity ? family : `${family}@${k}`) as Measure),
    );

export type Scorer = (user: number, list: List) => number;

/** Scores a list for one of the `scoredUsers`. */
export function scorerFor(measure: Measure, heldOut: Slice): Scorer {
  const { family, k } = parseMeasure(measure);
  const { score } = definitionOf(family);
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
  indices(heldOut.ratings.users).filter((user) => isScored(heldOut, user));

/** The measure by which lists are tuned, chosen and compared unless another is named. */
export const mainMeasure = (feedback: Feedback, n: number): Measure =>
  feedback === 'pairs' ? 'RankHit' : `NDCG@${n}`;
