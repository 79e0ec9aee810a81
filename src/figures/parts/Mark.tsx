import { symbol, symbolCircle, symbolDiamond, symbolSquare, symbolTriangle } from 'd3';
import type { Frame, Tone } from './look';
import { round } from './Text';

const shapes = {
  circle: symbolCircle,
  square: symbolSquare,
  triangle: symbolTriangle,
  diamond: symbolDiamond,
};
export type Shape = keyof typeof shapes;

export const shapeOf = (tone: Tone): Shape =>
  tone === 'popular' ? 'square' : tone === 'accent' ? 'triangle' : 'circle';

export const markPath = (shape: Shape, radius: number): string =>
  symbol(shapes[shape], Math.PI * radius ** 2).digits(2)() ?? '';

interface MarkProps {
  frame: Frame;
  x: number;
  y: number;
  tone: Tone;
  shape?: Shape;
  /** A multiple of the type size. */
  radius?: number;
  hollow?: boolean;
}

/** A point: round for personalized, square for popular, a triangle for a third list. */
export function Mark({ frame, x, y, tone, shape = shapeOf(tone), radius = 0.36, hollow }: MarkProps) {
  const { palette, size } = frame;
  return (
    <path
      d={markPath(shape, radius * size)}
      transform={`translate(${round(x)} ${round(y)})`}
      fill={hollow ? palette.background : palette[tone]}
      stroke={hollow ? palette[tone] : palette.background}
      strokeWidth={round(size / (hollow ? 8 : 12))}
    />
  );
}
