import { range } from 'd3';
import { contains, type Chart } from '../parts/chart';
import type { Tone } from '../parts/look';
import type { Label, Point } from '../parts/placeLabels';

/** Names a line at the point that lies a `share` of the way along its visible part. */
export function labelAlong({ box }: Chart, line: Point[], share: number, text: string, tone: Tone): Label[] {
  const visible = line.filter(({ x, y }) => contains(box, x, y));
  const gaps = visible.map(({ x, y }, k) => (k ? Math.hypot(x - visible[k - 1].x, y - visible[k - 1].y) : 0));
  let rest = share * gaps.reduce((sum, gap) => sum + gap, 0);
  const point = visible.find((_, k) => (rest -= gaps[k]) <= 0);
  return point ? [{ key: text, ...point, text, tone, clearance: 0.45 }] : [];
}

/** A function's graph across a chart, with points enough to name it and to keep labels off it. */
export function graphOf({ x, y, box }: Chart, valueAt: (across: number) => number): Point[] {
  return range(61)
    .map((step) => box.left + (step / 60) * (box.right - box.left))
    .map((at) => ({ x: at, y: y(valueAt(x.invert(at))) }));
}
