import { pairs } from 'd3';
import { frontierPoint, rankingAt, swapsOf, toleranceOf, type Path } from '../../core/portfolio/path';
import { contains, type Chart } from '../parts/chart';
import type { Point } from '../parts/placeLabels';
import { frontierLine, pointOf } from '../plane/plane';

/** The visible frontier, cut at the exact points where the ranking changes (Zhang et al. 2013, Figure 5). */
export function rankingStretches(chart: Chart, path: Path): { ranking: number[]; points: Point[] }[] {
  const line = frontierLine(chart, path);
  const swaps = swapsOf(path)
    .map(({ b }) => toleranceOf(b))
    .reverse();
  const cuts = [0, ...swaps, 1e6 * (swaps.at(-1) ?? 1)];
  return pairs(cuts).flatMap(([from, to]) => {
    const [start, end] = [from, to].map((tolerance) => pointOf(chart, frontierPoint(path, tolerance)));
    const points = [start, ...line.filter(({ y }) => y < start.y && y > end.y), end].filter(
      ({ x, y }, k, all) => (k > 0 && k < all.length - 1) || contains(chart.box, x, y),
    );
    return points.length > 1 && start.y > end.y
      ? [{ ranking: rankingAt(path, 1 / (from + to)), points }]
      : [];
  });
}
