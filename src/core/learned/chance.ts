import { mean, pairs, range, rank, sum } from 'd3';
import { log } from '../../kernels';
import type { Slice } from '../data/slice';
import type { Predictor } from '../estimators/estimator';
import { sigmoid } from '../logistic';
import { hitsAmong } from '../measures/measures';
import { listOf } from '../models/model';
import type { TopLists } from '../policies/topLists';
import { sides, type Side } from '../portfolio/switch';
import { dot } from '../portfolio/moments';
import { fitLogistic } from './regression';

/** The two lists as they are served: their first `n` items. */
export interface ListPair extends Record<Side, TopLists> {
  n: number;
}

/** Items in both lists cancel. These are the rest, of the personalized list and then of the popular one. */
function ownItems(lists: ListPair, user: number): Int32Array[] {
  const both = sides.map((side) => listOf(lists[side], user, lists.n));
  return both.map((list, k) => list.filter((item) => !both[1 - k].includes(item)));
}

/** The learned chances of a hit of each list's own items. Nothing where the lists hold the same items. */
export function ownChances(predictor: Predictor, lists: ListPair, user: number): number[][] | undefined {
  const own = ownItems(lists, user);
  if (own.some(({ length }) => !length)) return undefined;
  const { mu } = predictor.forUser(user, [...own[0], ...own[1]]);
  const both = [mu.slice(0, own[0].length), mu.slice(own[0].length)];
  return both.every((chances) => sum(chances) > 0) ? both : undefined;
}

/** log(a/b), where a and b are the hits expected of each list's own items. */
export const logHitRatio = ([own, popular]: number[][]): number => log(sum(own) / sum(popular));

/** The chances of 0, 1, 2, … hits among independent items. */
const hitCounts = (chances: number[]): number[] =>
  chances.reduce(
    (counts, p) => [...counts, 0].map((same, k) => same * (1 - p) + (counts[k - 1] ?? 0) * p),
    [1],
  );

/** The log odds that the first list has more hits than the second, rather than fewer. */
export function logOddsOfMore(both: number[][]): number {
  const [first, second] = both.map(hitCounts);
  const more = (ours: number[], theirs: number[]) => sum(ours, (p, k) => p * sum(theirs.slice(0, k)));
  return log(more(first, second) / more(second, first));
}

/**
 * Of an item that a user likes with probability q, 64 % of the rows fit, 16 % validate and 20 % test. If it is still
 * a candidate, it is a hit with p = 0.16q/(1 − 0.64q) in validation, and with 0.2q/(1 − 0.8q) = 1.25p/(1 − p) in the test.
 */
const inTest = (p: number) => Math.min(0.9, (1.25 * p) / (1 - p));

/**
 * With more hits to go by, the better list wins more often. This is the factor by which the log odds grow from a
 * validation slice to the test, by least squares over users. It follows from the design of the split alone.
 */
export function sharpening(users: number[][][]): number {
  const before = users.map(logOddsOfMore);
  const after = users.map((both) => logOddsOfMore(both.map((chances) => chances.map(inTest))));
  return dot(before, after) / dot(before, before) || 1;
}

/** Whether the personalized list had more hits than the popular one. Nothing where they had as many. */
export function hadMoreHits(lists: ListPair, heldOut: Slice, user: number): boolean | undefined {
  const [own, popular] = ownItems(lists, user).map((items) => sum(hitsAmong(heldOut, user, items), Number));
  return own === popular ? undefined : own > popular;
}

/** A user for whom one list had more hits, and the number that was to foretell which. */
export interface Forecast {
  value: number;
  won: boolean;
}

/** A curve through fewer forecasts than this would be a guess. */
export const leastForecasts = 30;

/** The intercept and slope that turn a `logHitRatio` into a chance (Platt 1999), if there is enough to fit them to. */
export function fitChance(forecasts: Forecast[]): number[] | undefined {
  if (forecasts.length < leastForecasts) return undefined;
  // One win and one loss between level lists keep the chance from certainty where one list always won.
  const all = [...forecasts, ...[true, false].map((won) => ({ value: 0, won }))];
  const examples = all.map(({ value, won }) => ({ features: Float32Array.of(1, value), hit: won }));
  return fitLogistic(examples, 0.5, [0, 1]);
}

export const chanceAt = (curve: number[], logRatio: number, sharper: number): number =>
  sigmoid(sharper * dot(curve, [1, logRatio]));

/** How well chances came true. */
export interface ChanceRecord {
  /** Those for whom one list had more hits. */
  users: number;
  /** The chance that a user for whom the personalized list won was given more than one for whom it lost. */
  auc: number | undefined;
  /** From the lowest chances to the highest. */
  fifths: { users: number; predicted: number; observed: number }[];
  /** The mean of |predicted − observed| over the fifths. */
  gap: number;
}

/** The AUC is from the Mann–Whitney statistic, with ties at their mean rank. */
export function recordOf(forecasts: Forecast[]): ChanceRecord {
  const sorted = forecasts.toSorted((a, b) => a.value - b.value);
  const values = sorted.map(({ value }) => value);
  const [below, above] = [values, values.map((value) => -value)].map((each) => rank(each));
  const wins = sum(sorted, ({ won }) => Number(won));
  const losses = sorted.length - wins;
  const rankSum = sum(sorted, ({ won }, k) => (won ? (below[k] + sorted.length - 1 - above[k]) / 2 : 0));
  const fifths = pairs(range(6).map((k) => Math.round((k * sorted.length) / 5)))
    .map(([from, to]) => sorted.slice(from, to))
    .filter(({ length }) => length)
    .map((fifth) => ({
      users: fifth.length,
      predicted: mean(fifth, ({ value }) => value)!,
      observed: mean(fifth, ({ won }) => Number(won))!,
    }));
  return {
    users: sorted.length,
    auc: wins && losses ? (rankSum - (wins * (wins - 1)) / 2) / (wins * losses) : undefined,
    fifths,
    gap: mean(fifths, ({ predicted, observed }) => Math.abs(predicted - observed)) ?? 0,
  };
}
