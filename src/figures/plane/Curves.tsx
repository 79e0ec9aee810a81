import type { Moments } from '../../core/portfolio/moments';
import type { Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import type { Tone } from '../parts/look';
import { round } from '../parts/Text';
import { contourLevels, contourPath, pointOf } from './plane';

/** Faint contours of equal utility, evenly spaced across the plot. */
export function ContourFamily({ chart, b }: { chart: Chart; b: number }) {
  const paths = contourLevels(chart, b).map((utility) => contourPath(chart, utility, b));
  return <Curve frame={chart.frame} along={paths.join('')} tone="faint" weight={0.8} opacity={0.45} />;
}

/** All that has less reward and more risk than `by`. */
export function DominatedRegion({ chart, by, tone }: { chart: Chart; by: Moments; tone: Tone }) {
  const { box, frame } = chart;
  const corner = pointOf(chart, by);
  const [left, top] = [Math.max(box.left, corner.x), Math.max(box.top, corner.y)];
  if (left >= box.right || top >= box.bottom) return null;
  return (
    <rect
      x={round(left)}
      y={round(top)}
      width={round(box.right - left)}
      height={round(box.bottom - top)}
      fill={frame.palette[tone]}
      fillOpacity={0.065}
    />
  );
}
