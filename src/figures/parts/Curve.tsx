import { line } from 'd3';
import { memo } from 'react';
import type { Frame, Tone } from './look';
import type { Point } from './placeLabels';
import { round } from './Text';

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
