import { greatest, sum } from 'd3';
import type { Path, PathSegment } from '../portfolio/path';
import type { Portfolio } from '../portfolio/portfolio';
import { fitsBeside, type Limits } from './constraints';

/*
 * Risk against the popular list, which finance calls tracking error (Roll 1992). Let x ≥ 0 share out the list's places
 * among items, and let x⁰ be 1 for each popular item. With independent hits of chance p,
 *
 *     μ = Σ (x − x⁰) p                expected extra hits
 *     σ² = Σ (x − x⁰)² p (1 − p)      their variance
 */

/** An item that can take a place. */
export interface Candidate {
  item: number;
  /** Its chance of a hit. */
  p: number;
  /** Which of the two lists hold it. */
  popular: boolean;
  personalized: boolean;
}

export const hitVariance = ({ p }: Candidate): number => p * (1 - p);

/**
 * The optima of μ − bσ² for every b, over some of a user's `candidates`, with the weights x/n. This is `criticalLine`'s
 * path, found from a few sums as the hits are independent: with θ the mean of the held items' p, each weighing 1/v, an
 * item is held at x⁰ + (t(p − θ) + spare)/v. As the risk tolerance t falls items join, and none leaves.
 */
export function trackingPath(among: Candidate[], candidates: Candidate[]): Path {
  const popular = candidates.filter((each) => each.popular);
  const places = popular.length;
  const base = sum(popular, ({ p }) => p);
  const held = new Set<Candidate>();
  const segments: PathSegment[] = [];
  let [precision, weighted, open, end] = [0, 0, places, Infinity];

  for (let next = greatest(among, ({ p }) => p); next;) {
    held.add(next);
    precision += 1 / hitVariance(next);
    weighted += next.p / hitVariance(next);
    open -= Number(next.popular);
    const [theta, spare] = [weighted / precision, open / precision];
    const segment = {
      start: 0,
      g: [] as number[],
      h: [] as number[],
      mean: -base,
      variance: open * spare,
      slope: 0,
    };
    for (const each of popular) if (!held.has(each)) segment.variance += hitVariance(each);

    next = undefined;
    for (const each of among) {
      const v = hitVariance(each);
      const [pull, edge] = [Number(each.popular) * v + spare, each.p - theta];
      const unit = held.has(each) ? v * places : 1;
      segment.g.push(pull / unit);
      segment.h.push(edge / unit);
      if (held.has(each)) {
        segment.mean += (pull * each.p) / v;
        segment.slope += (edge * edge) / v;
      } else if (pull > 0) {
        // One that ties with the best shares their places from the start.
        const joins = edge > -1e-12 ? Infinity : pull / -edge;
        if (joins > segment.start) [segment.start, next] = [joins, each];
      }
    }
    if (segment.start < end) segments.unshift(segment);
    end = Math.min(end, segment.start);
  }
  return { longOnly: true, segments };
}

/** Some candidates as a portfolio in the paper's form: each one's moments are those of giving it every place. */
export function trackingPortfolio(among: Candidate[], candidates: Candidate[]): Portfolio {
  const popular = candidates.filter((each) => each.popular);
  const n = popular.length;
  const [base, spread] = [sum(popular, ({ p }) => p), sum(popular, hitVariance)];
  const shared = (each: Candidate) => n * Number(each.popular) * hitVariance(each);
  return {
    items: among.map(({ item }) => item),
    mu: among.map(({ p }) => n * p - base),
    covariance: among.map((one) =>
      among.map(
        (other) => spread + (one === other ? n * n * hitVariance(one) : 0) - shared(one) - shared(other),
      ),
    ),
    path: trackingPath(among, candidates),
    shrinkage: 0,
  };
}

/** Below this b, one candidate takes the place of another. Both are named by their positions. */
export interface Handover {
  b: number;
  from: number;
  to: number;
}

/** How the n largest weights change hands, from the popular list to the n likeliest hits. An item that the `limits` forbid is skipped. */
export function handoversOf(candidates: Candidate[], limits?: Limits): Handover[] {
  const { segments } = trackingPath(candidates, candidates);
  const served = candidates.map(({ popular }) => popular);
  const handovers: Handover[] = [];
  const keptBeside = (from: number) =>
    candidates.flatMap(({ item }, k) => (served[k] && k !== from ? item : []));
  segments.forEach(({ start, g, h }, index) => {
    for (let t = start; ;) {
      let [first, from, to] = [segments[index + 1]?.start ?? Infinity, -1, -1];
      for (let i = 0; i < g.length; i++) {
        for (let j = 0; served[i] && j < g.length; j++) {
          if (served[j] || h[j] - h[i] < 1e-12) continue;
          const crossing = (g[i] - g[j]) / (h[j] - h[i]);
          if (crossing < first && (!limits || fitsBeside(limits, candidates[j].item, keptBeside(i))))
            [first, from, to] = [crossing, i, j];
        }
      }
      if (from < 0) return;
      t = Math.max(t, first);
      [served[from], served[to]] = [false, true];
      handovers.push({ b: 1 / (2 * t), from, to });
    }
  });
  return handovers;
}
