import { line } from 'd3';
import { memo } from 'react';
import type { Moments } from '../../core/portfolio/moments';
import type { Chart } from '../parts/chart';
import type { Frame, Tone } from '../parts/look';
import type { Point } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { contourLevels, contourPath, pointOf } from './plane';

const through = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).digits(2);

export const dashes = { solid: [], dashed: [0.4, 0.32], dotted: [0.05, 0.3], long: [0.9, 0.35] };

interface CurveProps {
  frame: Frame;
  /** Points, or a path. */
  along: Point[] | string;
  tone: Tone;
  /** In pixels at the usual type size. */
  weight?: number;
  dash?: keyof typeof dashes;
  opacity?: number;
}

export const Curve = memo(function Curve({
  frame: { palette, size },
  along,
  tone,
  weight = 2.2,
  dash = 'solid',
  opacity,
}: CurveProps) {
  const path = typeof along === 'string' ? along : through(along);
  if (!path) return null;
  return (
    <path
      d={path}
      fill="none"
      stroke={palette[tone]}
      strokeWidth={round((weight * size) / 13)}
      strokeDasharray={dashes[dash].map((length) => round(length * size)).join(' ') || undefined}
      strokeLinecap="round"
      strokeLinejoin="round"
      strokeOpacity={opacity}
    />
  );
});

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
