import { memo } from 'react';
import type { Frame, Tone } from './look';
import { round } from './Text';

// prettier-ignore
/** Corners of shapes with the area of a circle of radius 1. */
const corners = {
  square: [[-0.89, -0.89], [0.89, -0.89], [0.89, 0.89], [-0.89, 0.89]],
  triangle: [[0, -1.56], [1.35, 0.78], [-1.35, 0.78]],
  down: [[0, 1.56], [1.35, -0.78], [-1.35, -0.78]],
  diamond: [[0, -1.65], [0.95, 0], [0, 1.65], [-0.95, 0]],
};
export type MarkShape = keyof typeof corners | 'circle';

export const shapeOf = (tone: Tone): MarkShape =>
  tone === 'popular' ? 'square' : tone === 'accent' ? 'triangle' : 'circle';

/** The place is part of the path, as a transform on every mark makes a figure slow to repaint. */
export function markPath(shape: MarkShape, radius: number, x = 0, y = 0): string {
  const at = ([dx, dy]: number[]) => `${round(x + radius * dx)} ${round(y + radius * dy)}`;
  const arcTo = (dx: number) => `A${round(radius)} ${round(radius)} 0 0 1 ${at([dx, 0])}`;
  return shape === 'circle'
    ? `M${at([1, 0])}${arcTo(-1)}${arcTo(1)}Z`
    : `M${corners[shape].map(at).join('L')}Z`;
}

interface MarkProps {
  frame: Frame;
  x: number;
  y: number;
  tone: Tone;
  shape?: MarkShape;
  /** A multiple of the type size. */
  radius?: number;
  hollow?: boolean;
}

/** A point: round for personalized, square for popular, a triangle for anything else. */
export const Mark = memo(function Mark({
  frame,
  x,
  y,
  tone,
  shape = shapeOf(tone),
  radius = 0.36,
  hollow,
}: MarkProps) {
  const { palette, size } = frame;
  return (
    <path
      d={markPath(shape, radius * size, x, y)}
      fill={hollow ? palette.background : palette[tone]}
      stroke={hollow ? palette[tone] : palette.background}
      strokeWidth={round(size / (hollow ? 8 : 12))}
    />
  );
});
