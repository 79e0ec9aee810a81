import type { ReactNode } from 'react';
import { fontFamily, type Frame } from './look';

interface FigureProps {
  frame: Frame;
  /** What the figure shows, for those who cannot see it. */
  description: string;
  /** Lets a canvas behind the figure show through. */
  transparent?: boolean;
  children: ReactNode;
}

/** The root of every figure. */
export function Figure({ frame, description, transparent, children }: FigureProps) {
  const { width, height, palette, size } = frame;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={description}
      fontFamily={fontFamily}
      fontSize={size}
      fill={palette.text}
    >
      {!transparent && <rect width={width} height={height} fill={palette.background} />}
      {children}
    </svg>
  );
}
