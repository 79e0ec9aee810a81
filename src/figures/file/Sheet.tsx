import type { ReactNode } from 'react';
import { At, lineHeight, Lines } from '../parts/Lines';
import { fontFamily, type Frame } from '../parts/look';
import { round } from '../parts/Text';
import { wrapText } from '../parts/textWidth';

/** CSS and SVG count 96 pixels to the inch. */
const pixelsPerMillimetre = 96 / 25.4;
const pixelsPerPoint = 96 / 72;

/** Widths and heights in mm, type in pt. The height is for figures that ask for none. */
export const paperPresets = {
  column: { name: 'One column', width: 85, height: 70, type: 7 },
  page: { name: 'Two columns', width: 178, height: 105, type: 7 },
  slide: { name: 'Slide', width: 254, height: 143, type: 14 },
};

/** Around the figure, in type sizes, so that no stroke is cut by the file's edge. */
export const sheetMargin = 0.4;

interface SheetProps {
  /** The figure's own room, less the margins; a caption adds to the height. */
  frame: Frame;
  caption: string;
  children: ReactNode;
}

/** The frame of a figure that fills `width` by `height` mm, margins included, with type of `type` pt. */
export function paperFrame({ width, height, type }: { width: number; height: number; type: number }) {
  const size = round(type * pixelsPerPoint);
  const inner = (length: number) => round(length * pixelsPerMillimetre - 2 * sheetMargin * size);
  return { width: inner(width), height: inner(height), size, still: true, standalone: true };
}

/** The height in mm that leaves a figure `height` type sizes. */
export const paperHeight = (height: number, type: number): number =>
  Math.ceil(((height + 2 * sheetMargin) * type * pixelsPerPoint) / pixelsPerMillimetre);

/** The root of an exported file: a figure at its size in mm, on its background, with its caption. */
export function Sheet({ frame, caption, children }: SheetProps) {
  const { size, palette } = frame;
  const lines = wrapText(caption, frame.width, size * 0.92);
  const margin = sheetMargin * size;
  const width = round(frame.width + 2 * margin);
  const height = round(
    frame.height + 2 * margin + (lines.length && (lines.length * lineHeight + 0.8) * size),
  );
  const [wide, high] = [width, height].map((length) => `${round(length / pixelsPerMillimetre)}mm`);
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={wide}
      height={high}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily={fontFamily}
      fontSize={size}
    >
      <rect width={width} height={height} fill={palette.background} />
      <At x={margin} y={margin}>
        {children}
        <Lines frame={frame} lines={lines} y={frame.height + 0.8 * size} tone="muted" scale={0.92} />
      </At>
    </svg>
  );
}
