import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { mean, variance } from 'd3';
import type { Rng } from '../random';
import {
  bootstrapMeans,
  differences,
  lossesWeighted,
  meanOf,
  percentileInterval,
  tally,
  type Difference,
} from './statistics';

/** Twice the chance of a rank sum as far out as `sum`, if each rank counts with chance ½. Ranks are whole or halves. */
function exactP(ranks: number[], sum: number): number {
  const total = ranks.length * (ranks.length + 1);
  const ways = new Float64Array(total + 1).fill(1, 0, 1);
  for (const rank of ranks) for (let at = total; at >= 2 * rank; at--) ways[at] += ways[at - 2 * rank];
  const tail = ways.subarray(0, Math.min(2 * sum, total - 2 * sum) + 1).reduce((a, b) => a + b);
  return Math.min(1, (2 * tail) / 2 ** ranks.length);
}

/**
 * Two-sided Wilcoxon signed-rank p, with zeros dropped. As in SciPy, it is exact for up to 50 differences, or 13 if
 * some tie. Beyond, it is the normal approximation, corrected for ties and not for continuity.
 */
export function wilcoxonP(changes: Float64Array): number {
  const counts = new Map<number, { all: number; positive: number }>();
  for (const change of changes) {
    if (change === 0) continue;
    const count = counts.get(Math.abs(change)) ?? { all: 0, positive: 0 };
    counts.set(Math.abs(change), { all: count.all + 1, positive: count.positive + Number(change > 0) });
  }
  let n = 0;
  let positiveRanks = 0;
  let tieTerm = 0;
  const ranks: number[] = [];
  for (const [, { all, positive }] of [...counts].sort(([a], [b]) => a - b)) {
    positiveRanks += positive * (n + (all + 1) / 2);
    tieTerm += all ** 3 - all;
    for (let k = 0; k < all; k++) ranks.push(n + (all + 1) / 2);
    n += all;
  }
  if (n <= (tieTerm ? 13 : 50)) return exactP(ranks, positiveRanks);
  const spread = Math.sqrt((n * (n + 1) * (2 * n + 1)) / 24 - tieTerm / 48);
  return 2 * normalCdf(-Math.abs(positiveRanks - (n * (n + 1)) / 4), 0, spread);
}

/** Two-sided paired t test. */
export function pairedTP(changes: Float64Array): number {
  const [center, spread] = [mean(changes), variance(changes)];
  if (!center || spread === undefined) return 1;
  return 2 * tCdf(-Math.abs(center) / Math.sqrt(spread / changes.length), changes.length - 1);
}

/** Holm's step-down adjustment for testing many hypotheses at once. */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  [...pValues.keys()]
    .sort((a, b) => pValues[a] - pValues[b])
    .forEach((index, rank) => {
      floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[index]));
      adjusted[index] = floor;
    });
  return adjusted;
}

export interface Contrast {
  system: Float64Array;
  baseline: Float64Array;
  /** −1 if lower is better. */
  direction: number;
}

export function compareAll(contrasts: Contrast[], rng: Rng): Difference[] {
  const changes = contrasts.map(({ system, baseline }) => differences(system, baseline));
  const baselines = [...new Set(contrasts.map(({ baseline }) => baseline))];
  const means = bootstrapMeans([...changes, ...baselines], rng);
  const [wilcoxon, pairedT] = [wilcoxonP, pairedTP].map((test) => holm(changes.map(test)));
  return changes.map((values, index) => {
    const { baseline, direction } = contrasts[index];
    const gains = values.map((change) => change * direction);
    const bases = means[changes.length + baselines.indexOf(baseline)];
    // A resample in which the baseline scores 0 has a ratio beyond every other.
    const ratios = percentileInterval(means[index].map((change, k) => change && change / bases[k]));
    const gain = meanOf(values) / meanOf(baseline);
    const miss = direction > 0 ? 0 : 1;
    return {
      ...tally(gains),
      bothMissed: values.filter((change, user) => change === 0 && baseline[user] === miss).length,
      change: mean(values) ?? 0,
      interval: percentileInterval(means[index]),
      relative: [gain, ...ratios].every(Number.isFinite) ? { gain, interval: ratios } : undefined,
      wilcoxonP: wilcoxon[index],
      pairedTP: pairedT[index],
      uRisk: meanOf(lossesWeighted(gains, 1)),
    };
  });
}
