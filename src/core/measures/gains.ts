import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { greatest, mean, range, variance } from 'd3';
import type { Facet } from '../data/facets';
import { byHistory, type Segment } from '../data/segments';
import { differences, significance, type Interval } from './statistics';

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

/** Two lists' scores for the same users, and those users' segments: `binOf` is indexed as the scores are. */
export interface PairedScores {
  personal: Float64Array;
  popular: Float64Array;
  facets: Facet[];
}

export interface SegmentGain extends Segment, Evidence {
  users: number;
  /** The popular list's mean score, and the personal list's mean difference from it. */
  base: number;
  change: number;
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

/** The calculations on some of the scores, which are named by their places. */
function testsOn({ personal, popular, facets }: PairedScores) {
  const changes = differences(personal, popular);
  const history = facets.find(({ name }) => name === byHistory)!.binOf;
  const hasHistory = (at: number) => history[at] > 0;
  const meanAt = (places: number[], values: Float64Array) => mean(places, (at) => values[at]) ?? 0;

  function summary(places: number[]) {
    const differing = places.filter((at) => changes[at] !== 0).length;
    const error = Math.sqrt((variance(places, (at) => changes[at]) ?? 0) / places.length);
    return {
      withHistory: places.filter(hasHistory).length,
      differing,
      base: meanAt(places, popular),
      change: meanAt(places, changes),
      /** Most users score alike under both lists, so the degrees of freedom count only those who do not. */
      margin: (tail: number) => error * criticalT(tail, differing - 1),
    };
  }

  /**
   * For a part of `whole`, the t of its relative gain against the rest's, by the residuals of one gain for all. Hits
   * are rare, so a part's own variance is often too low by luck: it gets at least the whole's, scaled to its scores.
   */
  function contrastWithin(whole: number[]) {
    const known = whole.filter(hasHistory);
    const gain = meanAt(known, changes) / meanAt(known, popular) || 0;
    const residuals = changes.map((change, at) => change - (Number.isFinite(gain) ? gain : 0) * popular[at]);
    const spread = (places: number[]) => variance(places, (at) => residuals[at]) ?? 0;
    const level = (places: number[]) => meanAt(places, personal) + meanAt(places, popular);
    const [centre, common] = [meanAt(known, residuals), spread(known) / level(known)];
    return (places: number[]) => {
      const part = places.filter(hasHistory);
      const rest = known.length - part.length;
      if (Math.min(part.length, rest) < leastEvidence.withHistory) return 0;
      const squaredError =
        (Math.max(common * level(part), spread(part)) * rest) / (part.length * known.length);
      return (meanAt(part, residuals) - centre) / Math.sqrt(squaredError) || 0;
    };
  }

  const segmentsAmong = (places: number[]) =>
    facets
      .flatMap(({ name: by, labels, binOf }) => {
        const bins = labels.map((name) => ({ by, name, places: [] as number[] }));
        for (const at of places) bins[binOf[at]]?.places.push(at);
        return bins;
      })
      .filter((segment) => segment.places.length)
      .map((segment) => ({ ...segment, ...summary(segment.places) }));

  return { summary, contrastWithin, segmentsAmong };
}

/** Each segment's gain, with Bonferroni's correction over the segments that can be judged. */
export function segmentGains(scores: PairedScores): SegmentGain[] {
  const { contrastWithin, segmentsAmong } = testsOn(scores);
  const everyone = range(scores.personal.length);
  const [segments, contrast] = [segmentsAmong(everyone), contrastWithin(everyone)];
  const tail = significance / 2 / segments.filter((segment) => !lacking(segment)).length;
  return segments.map(({ places, margin, ...segment }) => {
    const plain = { ...segment, users: places.length };
    if (lacking(segment)) return { ...plain, verdict: 'unclear', differs: 0 };
    const interval: Interval = [segment.change - margin(tail), segment.change + margin(tail)];
    const t = contrast(places);
    const differs = Math.abs(t) > criticalT(tail, segment.differing - 1) ? Math.sign(t) : 0;
    return { ...plain, interval, verdict: verdictOf(interval, segment), differs };
  });
}

/** Which list most users get, and the segments that get the other. */
export interface Allocation {
  personalize: boolean;
  exceptions: Segment[];
}

/**
 * Everyone gets the personal list if it reliably gains overall, but for segments that reliably lose by it, or that
 * gain reliably less than the rest and not reliably at all. Otherwise everyone gets the popular list, but for segments
 * that reliably gain. Segments overlap, so the clearest is taken first and the others are judged again without it.
 */
export function allocate(scores: PairedScores): Allocation {
  const { summary, contrastWithin, segmentsAmong } = testsOn(scores);
  let rest = range(scores.personal.length);
  const overall = summary(rest);
  const personalize = !lacking(overall) && overall.change > overall.margin(significance);
  const judged = () => segmentsAmong(rest).filter((segment) => !lacking(segment));
  const tail = significance / judged().length;
  const exceptions: Segment[] = [];
  for (;;) {
    const contrast = contrastWithin(rest);
    const candidates = judged().map((segment) => {
      const { change, margin, places, differing } = segment;
      const lags = change > margin(significance) ? 0 : -contrast(places) / criticalT(tail, differing - 1);
      // In units of what chance could give.
      const clarity = personalize ? Math.max(-change / margin(tail), lags) : change / margin(tail);
      return { ...segment, clarity };
    });
    const clearest = greatest(candidates, ({ clarity }) => clarity);
    if (!clearest || clearest.clarity <= 1) return { personalize, exceptions };
    exceptions.push({ by: clearest.by, name: clearest.name });
    const taken = new Set(clearest.places);
    rest = rest.filter((at) => !taken.has(at));
  }
}
