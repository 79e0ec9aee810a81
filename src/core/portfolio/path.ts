import { cholesky, substitute } from '../cholesky';
import { dot, type ItemMoments, type Moments } from './moments';

/**
 * A stretch of optima. With the risk tolerance t = 1/(2b), from t = `start` on:
 *
 *     weights = g + h·t      mean = `mean` + `slope`·t      variance = `variance` + `slope`·t²
 */
export interface PathSegment {
  start: number;
  g: ArrayLike<number>;
  h: ArrayLike<number>;
  mean: number;
  variance: number;
  slope: number;
}

/**
 * The optimum of Zhang et al. 2013, Eq. 17, for every b at once. With short positions it is one segment.
 * Without, an item at weight zero has g + h·t < 0: how far its marginal utility falls short, times t.
 */
export interface Path {
  longOnly: boolean;
  /** No weight is larger. An item at the cap has g + h·t beyond it. */
  cap?: number;
  /** By rising `start`; the first starts at 0. */
  segments: PathSegment[];
}

export const toleranceOf = (b: number): number => 1 / (2 * b);

/**
 * The optima with short positions, or nothing if some mix of the items is riskless and so could be
 * scaled without limit. It solves on the plane 1ᵀw = 1, by eliminating the last weight, which also covers one
 * riskless item and equal means, where Eq. 8 divides by zero.
 */
export function solveSegment({ mu, covariance }: ItemMoments): PathSegment | undefined {
  const last = mu.length - 1;
  const pivot = covariance[last];
  if (last === 0) return { start: 0, g: [1], h: [0], mean: mu[0], variance: pivot[0], slope: 0 };

  const others = covariance.slice(0, last);
  const lower = cholesky(
    others.map((row, i) => row.map((entry, j) => entry - pivot[i] - pivot[j] + pivot[last])),
  );
  const largest = Math.max(...covariance.map((row, i) => row[i]));
  if (!lower?.every((row, i) => row[i] * row[i] > 1e-13 * largest)) return undefined;

  const summingTo = (total: number, side: number[]) => {
    const free = substitute(lower, side);
    return [...free, free.reduce((rest, weight) => rest - weight, total)];
  };
  const excess = others.map((_, i) => mu[i] - mu[last]);
  const g = summingTo(
    1,
    others.map((_, i) => pivot[last] - pivot[i]),
  );
  const h = summingTo(0, excess);
  const slope = Math.max(0, dot(excess, h));
  return { start: 0, g, h, mean: dot(mu, g), variance: Math.max(0, dot(pivot, g)), slope };
}

export function segmentAt({ segments }: Path, tolerance: number): PathSegment {
  let index = segments.length - 1;
  while (index > 0 && segments[index].start > tolerance) index--;
  return segments[index];
}

/** The frontier point at risk tolerance t. With short positions, t < 0 gives the inefficient branch. */
export function frontierPoint(path: Path, t: number): Moments {
  const { mean, variance, slope } = segmentAt(path, t);
  return { mean: mean + slope * t, variance: variance + slope * t * t };
}

export const optimumAt = (path: Path, b: number): Moments => frontierPoint(path, toleranceOf(b));

export function weightsAt(path: Path, b: number): number[] {
  const t = toleranceOf(b);
  const { g, h } = segmentAt(path, t);
  const floor = path.longOnly ? 0 : -Infinity;
  const { cap = Infinity } = path;
  return Array.from(g, (base, item) => Math.min(cap, Math.max(floor, base + h[item] * t)));
}

/** Weights closer than this are equal on paper and differ by rounding alone. */
const rounding = 1e-12;

/** Positions in the base list by falling weight ("Opt"); ties keep the base order. */
export function rankingAt(path: Path, b: number): number[] {
  const t = toleranceOf(b);
  const { g, h } = segmentAt(path, t);
  const order: number[] = [];
  // An insertion sort, as this runs for every user in every frame of a drag.
  for (let item = 0; item < g.length; item++) {
    const key = g[item] + h[item] * t - rounding;
    let slot = item;
    for (; slot > 0 && g[order[slot - 1]] + h[order[slot - 1]] * t < key; slot--)
      order[slot] = order[slot - 1];
    order[slot] = item;
  }
  return order;
}

/** The open interval of tolerances around t within which the segment stays, and no `watched` item changes rank. */
export function steadyAround(path: Path, t: number, watched: number[]): [from: number, to: number] {
  const segment = segmentAt(path, t);
  const { g, h } = segment;
  let from = segment.start;
  let to = path.segments[path.segments.indexOf(segment) + 1]?.start ?? Infinity;
  for (const i of watched) {
    for (let j = 0; j < g.length; j++) {
      if (h[i] === h[j]) continue;
      const crossing = (g[i] - g[j]) / (h[j] - h[i]);
      const blur = (2 * rounding) / Math.abs(h[j] - h[i]) + 1e-9 * Math.abs(crossing);
      if (crossing <= t) from = Math.max(from, crossing + blur);
      else to = Math.min(to, crossing - blur);
    }
  }
  return [from, to];
}

export interface Swap {
  b: number;
  items: [number, number];
}

/** Every b at which two items trade places, rising: b = (hⱼ − hᵢ) / (2(gᵢ − gⱼ)). */
export function swapsOf({ segments }: Path): Swap[] {
  const swaps: Swap[] = [];
  segments.forEach(({ start, g, h }, index) => {
    const end = segments[index + 1]?.start ?? Infinity;
    for (let i = 0; i < g.length; i++) {
      for (let j = i + 1; j < g.length; j++) {
        if (Math.abs(g[i] - g[j]) < rounding || Math.abs(h[i] - h[j]) < rounding) continue;
        const t = (g[i] - g[j]) / (h[j] - h[i]);
        if (t > start && t <= end) swaps.push({ b: 1 / (2 * t), items: [i, j] });
      }
    }
  });
  return swaps.sort((one, other) => one.b - other.b);
}
