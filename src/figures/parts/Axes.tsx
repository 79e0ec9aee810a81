import { memo, type ReactNode } from 'react';
import { hashText } from '../../core/random';
import { contains, limitsOf, type Box, type Chart } from './chart';
import { round, Text } from './Text';
import { fitText, textWidth } from './textWidth';

/** A faint grid, tick labels, and horizontal titles. */
export const Axes = memo(function Axes({ chart: { frame, box, axes } }: { chart: Chart }) {
  const { palette, size, width } = frame;
  const grid = [
    ...axes.x.ticks.map(({ at }) => `M${round(at)} ${round(box.top)}V${round(box.bottom)}`),
    ...axes.y.ticks.map(({ at }) => `M${round(box.left)} ${round(at)}H${round(box.right)}`),
  ];
  const inside = (at: number, label: string) => {
    const half = textWidth(label, size * 0.92) / 2 + 0.5;
    return Math.max(half, Math.min(at, width - half));
  };
  const tick = { frame, tone: 'muted', scale: 0.92 } as const;
  const hair = round(size / 13);
  const foot = `M${round(box.left)} ${round(box.bottom)}H${round(box.right)}`;
  return (
    <g {...limitsOf('x', axes.x)} {...limitsOf('y', axes.y)} data-units={[axes.x.title, axes.y.title].join()}>
      <path d={grid.join('')} stroke={palette.grid} strokeWidth={hair} fill="none" />
      <path d={foot} stroke={palette.faint} strokeWidth={hair} />
      {axes.x.ticks.map(({ at, label }) => (
        <Text key={at} {...tick} x={inside(at, label)} y={box.bottom + size} anchor="middle">
          {label}
        </Text>
      ))}
      {axes.y.ticks.map(({ at, label }) => (
        <Text key={at} {...tick} x={box.left - size / 2} y={at} anchor="end">
          {label}
        </Text>
      ))}
      {axes.x.title && (
        <Text frame={frame} x={box.right} y={box.bottom + size * 2.45} anchor="end">
          {fitText(`${axes.x.title} →`, box.right, size)}
        </Text>
      )}
      {axes.y.title && (
        <Text frame={frame} x={1} y={box.top - size * 1.4}>
          {fitText(`↑ ${axes.y.title}`, width, size)}
        </Text>
      )}
    </g>
  );
});

export const boxPath = ({ left, top, right, bottom }: Box): string =>
  `M${round(left)} ${round(top)}H${round(right)}V${round(bottom)}H${round(left)}Z`;

export const boxAttributes = ({ left, top, right, bottom }: Box) => ({
  x: round(left),
  y: round(top),
  width: round(right - left),
  height: round(bottom - top),
});

interface ClippedProps {
  chart: Pick<Chart, 'box'>;
  /** Also left clear, such as the boxes of labels. */
  holes?: Box[];
  children: ReactNode;
}

/** Cuts its children off at the edge of the plot. */
export function Clipped({ chart: { box }, holes = [], children }: ClippedProps) {
  // A hole is traced the other way round.
  const inside = holes.filter(
    ({ left, top, right, bottom }) => contains(box, left, top) && contains(box, right, bottom),
  );
  const shape = [box, ...inside.map((hole) => ({ ...hole, left: hole.right, right: hole.left }))]
    .map(boxPath)
    .join('');
  // Named for its shape, so that figures rendered apart and then set side by side cannot clash.
  const id = `clip-${hashText(JSON.stringify(inside.length ? shape : box))}`;
  return (
    <>
      <clipPath id={id}>{inside.length ? <path d={shape} /> : <rect {...boxAttributes(box)} />}</clipPath>
      <g clipPath={`url(#${id})`}>{children}</g>
    </>
  );
}
