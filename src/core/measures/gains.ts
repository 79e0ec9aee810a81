import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { mean, range, variance } from 'd3';
import type { Facet } from '../data/facets';
import { byHistory, type Segment } from '../data/segments';
import { pairedTP } from './significanceTests';
import { differences, meanOf, significance, type Interval } from './statistics';

export type Verdict = 'personalize' | 'popular' | 'unclear';

/** The least that a verdict rests on: scored users with a history, and users whom the two lists score differently. */
export const leastEvidence = { withHistory: 30, differing: 10 };

export type Evidence = typeof leastEvidence;

/** What there is too little of, if anything. */
export const lacking = (evidence: Evidence): keyof Evidence | undefined =>
  (['withHistory', 'differing'] as const).find((part) => evidence[part] < leastEvidence[part]);

/** A verdict is read off the interval that is shown beside it, so the two cannot disagree. */
export const verdictOf = ([low, high]: Interval, evidence: Evidence): Verdict =>
  lacking(evidence) ? 'unclear' : low > 0 ? 'personalize' : high < 0 ? 'popular' : 'unclear';

/** Whether per-user scores are higher than the incumbent's by a one-sided paired t test at 5 %, for enough users. */
export function reliablyBeats(scores: Float64Array, incumbent: Float64Array): boolean {
  const gains = differences(scores, incumbent);
  const differing = gains.filter((gain) => gain !== 0).length;
  return differing >= leastEvidence.differing && meanOf(gains) > 0 && pairedTP(gains) / 2 < significance;
}

/** Two lists' scores for the same users, and those users' segments: `binOf` is indexed as the scores are. */
export interface PairedScores {
  personal: Float64Array;
  popular: Float64Array;
  facets: Facet[];
}

export interface SegmentGain extends Segment, Evidence {
  users: number;
  /** Over the popular list's mean score, unless that is 0. */
  gain?: number;
  /** Widened so that those of all segments hold together 95 % of the time. None without enough evidence. */
  interval?: Interval;
  verdict: Verdict;
  /** Its gain is higher (1) or lower (−1) than that of the other users with a history, beyond chance. */
  differs: number;
}

/** The t that is exceeded with chance `tail`. */
function criticalT(tail: number, degrees: number): number {
  let [low, high] = [0, 1000];
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    [low, high] = tCdf(-middle, degrees) > tail ? [middle, high] : [low, middle];
  }
  return high;
}

const meanAt = (places: number[], values: Float64Array) => mean(places, (at) => values[at]) ?? 0;

/**
 * For a part of `whole`, the t of its relative gain against the rest's, by the residuals of one gain for all. Hits
 * are rare, so a part's own variance is often too low by luck: it gets at least the whole's, scaled to its scores.
 */
function contrastWithin(whole: number[], { personal, popular }: PairedScores): (part: number[]) => number {
  const changes = differences(personal, popular);
  const gain = meanAt(whole, changes) / meanAt(whole, popular);
  const residuals = changes.map((change, at) => change - (Number.isFinite(gain) ? gain : 0) * popular[at]);
  const spread = (places: number[]) => variance(places, (at) => residuals[at]) ?? 0;
  const level = (places: number[]) => meanAt(places, personal) + meanAt(places, popular);
  const [centre, common] = [meanAt(whole, residuals), spread(whole) / level(whole)];
  return (part) => {
    const rest = whole.length - part.length;
    if (Math.min(part.length, rest) < leastEvidence.withHistory) return 0;
    const squaredError = (Math.max(common * level(part), spread(part)) * rest) / (part.length * whole.length);
    return (meanAt(part, residuals) - centre) / Math.sqrt(squaredError) || 0;
  };
}

/**
 * Each segment's gain, with Bonferroni's correction over the segments that can be judged. A gain is a ratio of two
 * means that both vary, so its interval is Student's for the ratio's logarithm, by the delta method.
 */
export function segmentGains(scores: PairedScores): SegmentGain[] {
  const { personal, popular, facets } = scores;
  const changes = differences(personal, popular);
  const history = facets.find(({ name }) => name === byHistory)!.binOf;
  const withHistory = (places: number[]) => places.filter((at) => history[at] > 0);
  const contrast = contrastWithin(withHistory(range(changes.length)), scores);
  const segments = facets
    .flatMap(({ name: by, labels, binOf }) => {
      const bins = labels.map((name) => ({ by, name, places: [] as number[] }));
      binOf.forEach((bin, at) => bins[bin]?.places.push(at));
      return bins;
    })
    .filter(({ places }) => places.length)
    .map((segment) => ({
      ...segment,
      users: segment.places.length,
      withHistory: withHistory(segment.places).length,
      differing: segment.places.filter((at) => changes[at] !== 0).length,
    }));
  const tail = significance / 2 / segments.filter((segment) => !lacking(segment)).length;

  return segments.map(({ places, ...segment }) => {
    const [own, base] = [meanAt(places, personal), meanAt(places, popular)];
    const gain = base ? own / base - 1 : undefined;
    if (lacking(segment)) return { ...segment, gain, verdict: 'unclear', differs: 0 };
    // Most users score alike under both lists, so the degrees of freedom count only those who do not.
    const t = criticalT(tail, segment.differing - 1);
    const margin = (valueAt: (at: number) => number) =>
      t * Math.sqrt(variance(places, valueAt)! / places.length);
    const apart = contrast(withHistory(places));
    const judged = { ...segment, gain, differs: Math.abs(apart) > t ? Math.sign(apart) : 0 };
    if (!own || !base) {
      const reach = margin((at) => changes[at]);
      return { ...judged, verdict: verdictOf([own - base - reach, own - base + reach], segment) };
    }
    const factor = Math.exp(margin((at) => personal[at] / own - popular[at] / base));
    const interval: Interval = [own / base / factor - 1, (own / base) * factor - 1];
    return { ...judged, interval, verdict: verdictOf(interval, segment) };
  });
}
