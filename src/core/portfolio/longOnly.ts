import type { ItemMoments } from './moments';
import { solveSegment, type Segment } from './path';

const restrict = ({ mu, covariance }: ItemMoments, items: number[]): ItemMoments => ({
  mu: items.map((i) => mu[i]),
  covariance: items.map((i) => items.map((j) => covariance[i][j])),
});

/** The optima that hold just the items `held`; every other item gets its shortfall in marginal utility. */
function segmentHolding(moments: ItemMoments, held: number[]): Segment | undefined {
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

/** What is held as b → 0: the best item or, if several tie, those in their minimum-variance mix. */
function boldestHolding(moments: ItemMoments): number[] | undefined {
  const best = Math.max(...moments.mu);
  const tied = moments.mu.flatMap((mu, item) => (mu === best ? [item] : []));
  if (tied.length === 1) return tied;
  const [safest] = criticalLine({ ...restrict(moments, tied), mu: tied.map((_, k) => -k) }) ?? [];
  return safest && tied.filter((_, k) => safest.g[k] > 0);
}

/**
 * The optima with w ≥ 0, by Markowitz's critical-line method: from the boldest portfolio, lower the risk
 * tolerance until an item enters or leaves, and repeat. Gives nothing if a mix on the way has no optimum.
 */
export function criticalLine(moments: ItemMoments): Segment[] | undefined {
  let held = boldestHolding(moments);
  const segments: Segment[] = [];
  let end = Infinity;
  let moved = -1;
  for (let step = 0; held && step < 50 * moments.mu.length; step++) {
    const segment = segmentHolding(moments, held);
    if (!segment) break;
    const { g, h } = segment;
    let start = 0;
    let next = -1;
    for (let item = 0; item < g.length; item++) {
      const crosses = held.includes(item) ? g[item] < 0 && h[item] > 0 : g[item] > 0 && h[item] < 0;
      if (crosses && item !== moved && -g[item] / h[item] > start) [start, next] = [-g[item] / h[item], item];
    }
    if (start < end) segments.unshift({ ...segment, start });
    if (next < 0) return segments;
    held = held.includes(next) ? held.filter((item) => item !== next) : [...held, next];
    end = Math.min(end, start);
    moved = next;
  }
  return undefined;
}
