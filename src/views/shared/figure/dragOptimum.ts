import { least, range } from 'd3';
import type { Moments } from '../../../core/portfolio/moments';
import { optimumAt, type Path } from '../../../core/portfolio/path';
import type { Chart } from '../../../figures/parts/chart';
import type { Range } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { pointOf } from '../../../figures/plane/plane';
import { bAlong, tidyB } from '../controls/RiskSlider';

/** In pixels. */
export function distanceTo(chart: Chart, moments: Moments, to: Point): number {
  const { x, y } = pointOf(chart, moments);
  return Math.hypot(x - to.x, y - to.y);
}

/** Of the present b and `steps` + 1 others along `span`, the one whose optimum is nearest the pointer. */
export function bNearest(
  chart: Chart,
  path: Path,
  to: Point,
  { b, span, steps }: { b: number; span: Range; steps: number },
): number {
  const candidates = range(steps + 1).map((step) => bAlong(span, step / steps));
  return tidyB(least([b, ...candidates], (one) => distanceTo(chart, optimumAt(path, one), to)) ?? b, span);
}
