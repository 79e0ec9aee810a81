import { quantile } from 'd3';
import { indices } from '../data/sparse';
import type { Rng } from '../random';

/** Per-user differences, rounded so that those equal on paper (0.6 − 0.4 and 0.2) tie. */
export const differences = (system: Float64Array, baseline: Float64Array): Float64Array =>
  system.map((value, user) => Math.round((value - baseline[user]) * 1e12) / 1e12);

/** The chance of a false finding that every test allows. */
export const significance = 0.05;

/** Each loss times 1 + α. The mean of these is URisk (Wang, Bennett and Collins-Thompson 2012). */
export const lossesWeighted = (changes: Float64Array, alpha: number): Float64Array =>
  changes.map((change) => (change < 0 ? (1 + alpha) * change : change));

export type Interval = [low: number, high: number];

/** 1 if it lies wholly above 0, −1 if wholly below, and otherwise 0. */
export const sideOfZero = ([low, high]: Interval): number => Number(low > 0) - Number(high < 0);

const resamples = 1000;

/** The means of several series over the same users, in each resample of those users. */
export function bootstrapMeans(series: Float64Array[], rng: Rng): Float64Array[] {
  const users = series[0]?.length ?? 0;
  // Most differences between two policies are 0, and can be left out of every sum.
  const everyone = indices(users);
  const changed = series.map((values) => everyone.filter((user) => values[user] !== 0));
  const means = series.map(() => new Float64Array(resamples));
  // Four resamples are summed at once, as one sum would wait on each addition.
  const drawn = new Float64Array(4 * users);
  for (let first = 0; first < resamples; first += 4) {
    drawn.fill(0);
    for (let k = 0; k < 4; k++) for (let draw = 0; draw < users; draw++) drawn[4 * rng.int(users) + k]++;
    series.forEach((values, index) => {
      const rows = changed[index];
      let a = 0,
        b = 0,
        c = 0,
        d = 0;
      for (let k = 0; k < rows.length; k++) {
        const at = 4 * rows[k];
        const value = values[rows[k]];
        a += drawn[at] * value;
        b += drawn[at + 1] * value;
        c += drawn[at + 2] * value;
        d += drawn[at + 3] * value;
      }
      means[index].set(
        [a, b, c, d].map((sum) => sum / (users || 1)),
        first,
      );
    });
  }
  return means;
}

/** The middle 95 % of some resampled values. */
export const percentileInterval = (values: Float64Array): Interval => [
  quantile(values, 0.025) ?? 0,
  quantile(values, 0.975) ?? 0,
];

/** A difference as a share of the baseline's mean, with its interval. */
export interface Gain {
  gain: number;
  interval: Interval;
}

export interface Tally {
  wins: number;
  ties: number;
  losses: number;
}

export function tally(changes: Float64Array): Tally {
  const count = (sign: number) =>
    changes.reduce((sum, change) => sum + Number(Math.sign(change) === sign), 0);
  return { wins: count(1), ties: count(0), losses: count(-1) };
}

/** One policy against a baseline on one measure. */
export interface Difference extends Tally {
  /** Those of the ties in which neither list had a hit. */
  bothMissed: number;
  /** The mean difference, and its 95 % bootstrap interval. */
  change: number;
  interval: Interval;
  /** Both means of the ratio are resampled. None where the baseline is too near 0 to divide by. */
  relative: Gain | undefined;
  /** After Holm's correction over all that was compared together. */
  wilcoxonP: number;
  pairedTP: number;
  uRisk: number;
}

/** 0 of nobody. A plain loop, as a frame of a drag takes dozens of these. */
export function meanOf(scores: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < scores.length; k++) sum += scores[k];
  return sum / (scores.length || 1);
}
