import { sum } from 'd3';
import { memo } from 'react';
import type { Moments } from '../../core/portfolio/moments';
import { boxAttributes } from '../parts/Axes';
import type { Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import type { Tone } from '../parts/look';
import { nearestOn } from '../parts/placeLabels';
import { round, Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { contourLevels, contourPath, pointOf } from './plane';

/** Faint contours of equal utility, evenly spaced across the plot. */
export function ContourFamily({ chart, b }: { chart: Chart; b: number }) {
  const paths = contourLevels(chart, b).map((utility) => contourPath(chart, utility, b));
  return <Curve frame={chart.frame} along={paths.join('')} tone="faint" weight={0.8} opacity={0.45} />;
}

/** All that has less reward and more risk than `by`. */
export function DominatedRegion({ chart, by, tone }: { chart: Chart; by: Moments; tone: Tone }) {
  const { box, frame } = chart;
  const { x, y } = nearestOn(box, pointOf(chart, by));
  return (
    <rect {...boxAttributes({ ...box, left: x, top: y })} fill={frame.palette[tone]} fillOpacity={0.065} />
  );
}

/** The kinds of line on a risk plot: each one's name, and how it is drawn. */
export const lineKinds = {
  upper: { name: 'best mixes', weight: 2.6 },
  lower: { name: 'worst mixes', weight: 1.3, dash: 'dashed', opacity: 0.55 },
  contour: { name: 'equally good at this b', weight: 1, opacity: 0.75 },
} as const;

/** A key to those lines, in line with the title of the risk axis. */
export const LineKey = memo(function LineKey({ chart: { frame, box } }: { chart: Chart }) {
  const kinds = Object.values(lineKinds);
  const total = (names: string[]) => sum(names, (name) => textWidth(name, 1) + 2.55);
  const room = box.right / frame.size - 4.6;
  const whole = kinds.map(({ name }) => name);
  const names = total(whole) * 0.85 > room ? whole.map((name) => name.replace(' at this b', '')) : whole;
  const scale = Math.min(0.85, room / total(names));
  const size = frame.size * scale;
  const y = box.bottom + frame.size * 2.45;
  return kinds.map((kind, k) => {
    const x = 2 + size * total(names.slice(0, k));
    return (
      <g key={k}>
        <Curve frame={frame} along={`M${round(x)} ${round(y)}h${round(size * 1.3)}`} tone="muted" {...kind} />
        <Text frame={frame} x={x + size * 1.65} y={y} tone="muted" scale={scale}>
          {names[k]}
        </Text>
      </g>
    );
  });
});
