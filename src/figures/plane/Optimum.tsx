import type { Moments } from '../../core/portfolio/moments';
import { contains, type Chart } from '../parts/chart';
import type { Tone } from '../parts/look';
import { Mark, type MarkShape } from '../parts/Mark';
import { nearestOn, type Point } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { pointOf } from './plane';

/** Where an optimum is drawn. One outside the plot sits at the edge, with the `heading` in degrees toward it. */
export interface OptimumSpot extends Point {
  heading?: number;
}

/** `frontier` is the visible stretch of its frontier, which the arrow then ends. */
export function spotOf(chart: Chart, optimum: Moments, frontier: Point[]): OptimumSpot {
  const point = pointOf(chart, optimum);
  const { box, frame } = chart;
  if (contains(box, point.x, point.y)) return point;
  const room = frame.size * 0.8;
  const inner = {
    left: box.left + room,
    top: box.top + room,
    right: box.right - room,
    bottom: box.bottom - room,
  };
  const beyond = point.x > box.right || point.y < box.top;
  const spot = nearestOn(inner, (beyond ? frontier.at(-1) : frontier[0]) ?? point);
  return { ...spot, heading: (Math.atan2(point.y - spot.y, point.x - spot.x) * 180) / Math.PI };
}

export const optimumRadius = 0.72;

interface OptimumProps {
  chart: Chart;
  spot: OptimumSpot;
  tone: Tone;
  shape?: MarkShape;
  /** How many other optima will be drawn on top of it. Its ring grows to show around theirs. */
  under?: number;
}

/** A ringed mark, or an arrow at the edge. */
export function Optimum({ chart: { frame }, spot, tone, shape, under = 0 }: OptimumProps) {
  const { x, y, heading } = spot;
  const mark = { frame, x, y, tone, shape };
  if (heading === undefined) {
    return (
      <>
        <Mark {...mark} radius={optimumRadius + 0.36 * under} hollow />
        <Mark {...mark} radius={0.42} />
      </>
    );
  }
  return (
    <path
      d="M0.8 0L-0.6 0.62L-0.25 0L-0.6 -0.62Z"
      transform={`translate(${round(x)} ${round(y)}) rotate(${round(heading)}) scale(${frame.size})`}
      fill={frame.palette[tone]}
    />
  );
}
