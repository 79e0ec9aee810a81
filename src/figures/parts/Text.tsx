import { memo, type ReactNode } from 'react';
import type { Frame, Tone } from './look';

interface TextProps {
  frame: Frame;
  x: number;
  /** The middle of the line, not its baseline. */
  y: number;
  /** `background` is for text on a filled shape. */
  tone?: Tone | 'background';
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
  /** A multiple of the frame's type size. */
  scale?: number;
  /** Clears the lines behind the text. */
  halo?: boolean;
  children: ReactNode;
}

/** Two decimals are finer than any print, and keep files small. */
export const round = (value: number): number => Math.round(value * 100) / 100;

export const Text = memo(function Text({
  frame,
  x,
  y,
  tone = 'text',
  anchor,
  bold,
  scale = 1,
  halo,
  children,
}: TextProps) {
  const size = frame.size * scale;
  const { background } = frame.palette;
  const place = {
    x: round(x),
    y: round(y + 0.36 * size),
    textAnchor: anchor,
    fontWeight: bold ? 600 : undefined,
    fontSize: round(size),
  };
  // PDF knows no paint order, so the halo is a text of its own.
  return (
    <>
      {halo && (
        <text
          {...place}
          fill={background}
          stroke={background}
          strokeWidth={round(size / 3)}
          strokeLinejoin="round"
          strokeOpacity={0.85}
        >
          {children}
        </text>
      )}
      <text {...place} fill={frame.palette[tone]}>
        {children}
      </text>
    </>
  );
});
