import { dot, type ItemMoments } from './moments';
import { solveSegment, type PathSegment } from './path';

/** The items whose weights lie between the bounds, and those at the cap. All others weigh nothing. */
interface Holding {
  free: number[];
  capped: number[];
}

const restrict = ({ mu, covariance }: ItemMoments, items: number[]): ItemMoments => ({
  mu: items.map((i) => mu[i]),
  covariance: items.map((i) => items.map((j) => covariance[i][j])),
});

/** The moments of each item when the positions `fixed`, which sum to 0, are held beside it. */
function beside({ mu, covariance }: ItemMoments, fixed: number[]): ItemMoments {
  const shared = covariance.map((row) => dot(row, fixed));
  const [mean, variance] = [dot(mu, fixed), dot(shared, fixed)];
  return {
    mu: mu.map((value) => value + mean),
    covariance: covariance.map((row, i) => row.map((value, j) => value + shared[i] + shared[j] + variance)),
  };
}

/** The optima that hold just the items `held`; every other item gets its shortfall in marginal utility. */
function segmentHolding(moments: ItemMoments, held: number[]): PathSegment | undefined {
  const inner = solveSegment(restrict(moments, held));
  if (!inner) return undefined;
  const pull = (weights: ArrayLike<number>, item: number) =>
    held.reduce((sum, other, k) => sum + moments.covariance[item][other] * weights[k], 0);
  const g = moments.mu.map((_, item) => inner.variance - pull(inner.g, item));
  const h = moments.mu.map((mu, item) => mu - inner.mean - pull(inner.h, item));
  held.forEach((item, k) => {
    g[item] = inner.g[k];
    h[item] = inner.h[k];
  });
  return { ...inner, g, h };
}

/** The capped weights are borrowed from one free item, which leaves a problem without caps. */
function segmentOf(moments: ItemMoments, { free, capped }: Holding, cap: number): PathSegment | undefined {
  if (!capped.length) return segmentHolding(moments, free);
  const fixed = moments.mu.map((_, item) => (capped.includes(item) ? cap : 0));
  fixed[free[0]] = -cap * capped.length;
  const segment = segmentHolding(beside(moments, fixed), free);
  return segment && { ...segment, g: fixed.map((weight, item) => weight + segment.g[item]) };
}

/** From the `boldest` holding, lowers the risk tolerance until a `movable` item meets or leaves a bound, and repeats. */
function descend(moments: ItemMoments, cap: number, boldest: Holding, movable: number[]) {
  let { free, capped } = boldest;
  const segments: PathSegment[] = [];
  let end = Infinity;
  let last = { item: -1, bound: 0 };
  for (let step = 0; step < 50 * moments.mu.length; step++) {
    const segment = segmentOf(moments, { free, capped }, cap);
    if (!segment) break;
    const { g, h } = segment;
    let start = 0;
    let next: typeof last | undefined;
    for (const item of movable) {
      const [isFree, isCapped] = [free.includes(item), capped.includes(item)];
      const rises = h[item] < 0;
      if (h[item] === 0 || (!isFree && rises === isCapped)) continue;
      const bound = isCapped || (isFree && rises) ? cap : 0;
      const crossing = (bound - g[item]) / h[item];
      if (crossing > start && (item !== last.item || bound !== last.bound))
        [start, next] = [crossing, { item, bound }];
    }
    if (start < end) segments.unshift({ ...segment, start });
    if (!next) return { segments, safest: { free, capped } };
    const toggled = (items: number[]) =>
      items.includes(next.item) ? items.filter((item) => item !== next.item) : [...items, next.item];
    free = toggled(free);
    if (next.bound) capped = toggled(capped);
    end = Math.min(end, start);
    last = next;
  }
  return undefined;
}

/**
 * The optima with 0 ≤ w ≤ `cap`, by Markowitz's critical-line method. Gives nothing if a mix on the way has no
 * optimum, or if the caps sum to less than 1.
 */
export function criticalLine(moments: ItemMoments, cap = Infinity): PathSegment[] | undefined {
  const { mu, covariance } = moments;
  const items = [...mu.keys()];
  // As b → 0, the best items are filled to the cap, and the next takes the rest.
  const ranked = items.toSorted((i, j) => mu[j] - mu[i]);
  const full = Math.max(0, Math.ceil(1 / cap - 1e-9) - 1);
  if (full >= items.length) return undefined;
  const filled = { capped: ranked.slice(0, full), free: [ranked[full]] };
  // If others tie with that one, they share in their safest mix.
  const tied = items.filter((item) => mu[item] === mu[ranked[full]]);
  const boldest =
    tied.length > 1 ? descend({ covariance, mu: items.map((k) => -k) }, cap, filled, tied)?.safest : filled;
  return boldest && descend(moments, cap, boldest, items)?.segments;
}
