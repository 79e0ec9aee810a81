import { max } from 'd3';
import { useMemo } from 'react';
import type { FigureSpec } from './figureSpec';
import { formatShort, layOut, padded, type AxisSpec } from './parts/chart';
import { Curve, type dashes } from './parts/Curve';
import { fitNames } from './parts/fitNames';
import { adjusted, scoped, typedText } from './parts/labelEdits';
import type { Frame, Tone } from './parts/look';
import { Dot, Inside, Line, Plot, Rule } from './parts/marks';
import { Text } from './parts/Text';
import { textWidth } from './parts/textWidth';

export interface Series {
  name: string;
  /** One for each of the chart's `at`. */
  values: number[];
  tone: Tone;
  dash?: keyof typeof dashes;
  bold?: boolean;
}

type Axis = Omit<AxisSpec, 'domain'> & Partial<Pick<AxisSpec, 'domain'>>;

export interface LineChartProps {
  frame: Frame;
  description: string;
  at: number[];
  lines: Series[];
  x: Axis;
  y: Axis;
  /** Draws the measured points. */
  points?: boolean;
  /** Marks a value on the x axis. */
  cursor?: number;
  /** Marks a value on the y axis. */
  level?: number;
}

/** Moves positions apart until they are `gap` from each other and between the bounds, keeping their order. */
export function spread(positions: number[], gap: number, [low, high]: [number, number]): number[] {
  const order = [...positions.keys()].sort((a, b) => positions[a] - positions[b]);
  const moved = [...positions];
  order.reduce((floor, k) => (moved[k] = Math.max(floor, moved[k])) + gap, low);
  order.reduceRight((ceiling, k) => (moved[k] = Math.min(ceiling, moved[k])) - gap, high);
  return moved;
}

function drawLines({ frame, at, lines, x, y, points, level }: Omit<LineChartProps, 'description'>) {
  const { size } = frame;
  const type = size * 0.92;
  const nameWidth = Math.min(
    frame.width / 3.2,
    max(lines, ({ name }) => textWidth(name, type, true))!,
  );
  const typed = lines.map(({ name }) => typedText(frame, name) ?? name);
  const names = fitNames(typed, nameWidth + 1, type, true);
  // Where lines run together, a sample of its dashes says which one a name belongs to.
  const sample = lines.filter(({ dash = 'solid' }) => dash !== 'solid').length > 1 ? size * 1.9 : 0;
  const values = lines.flatMap((line) => line.values);
  const chart = layOut(
    frame,
    { domain: [at[0], at[at.length - 1]], ...x },
    { domain: padded(level === undefined ? values : [...values, level]), ...y },
    { right: nameWidth + sample + size * 1.5 },
  );
  const { box } = chart;
  const ends = lines.map((line) => Math.max(box.top, Math.min(box.bottom, chart.y(line.values.at(-1)!))));
  const rows = spread(ends, size * 1.15, [box.top, box.bottom]);
  const summary = lines.map(
    ({ name, values }) => `${name} from ${formatShort(values[0])} to ${formatShort(values.at(-1)!)}`,
  );
  const strokes = lines.map(({ tone, dash, bold }) => ({ tone, dash, weight: bold ? 2.8 : 1.7 }));

  const curves = lines.map(({ name, tone, values }, j) => (
    <g key={name}>
      <Line points={values.map((value, k) => [at[k], value])} {...strokes[j]} />
      {points && values.map((value, k) => <Dot key={k} x={at[k]} y={value} tone={tone} radius={0.26} />)}
    </g>
  ));
  const labels = lines.map(({ name, tone, bold }, k) => {
    const [left, top] = [box.right + size * 1.2, rows[k] - size / 2];
    const right = left + sample + textWidth(names[k], type, bold);
    const place = adjusted(frame, name, { left, top, right, bottom: top + size });
    if (!place) return null;
    const on = (dx: number) => ({ x: place.left + dx, y: place.top + size / 2 });
    const leader = [{ x: box.right + size * 0.35, y: ends[k] }, on(-size * 0.2)];
    return (
      <g key={name} data-label={scoped(frame, name)} data-text={name}>
        <Curve frame={frame} along={leader} tone={tone} weight={0.7} opacity={0.6} />
        {sample > 0 && <Curve frame={frame} along={[on(size * 0.1), on(size * 1.55)]} {...strokes[k]} />}
        <Text frame={frame} {...on(sample)} tone={tone === 'faint' ? 'muted' : tone} bold={bold} scale={0.92}>
          {names[k]}
        </Text>
      </g>
    );
  });
  return { chart, summary, curves, labels };
}

/** Lines that are named at their right ends. Keep the other props the same while the cursor moves, and they are drawn only once. */
export function LineChart({ frame, description, at, lines, x, y, points, cursor, level }: LineChartProps) {
  const { chart, summary, curves, labels } = useMemo(
    () => drawLines({ frame, at, lines, x, y, points, level }),
    [frame, at, lines, x, y, points, level],
  );
  return (
    <Plot chart={chart} description={`${description} ${summary.join('; ')}.`}>
      <Inside slack={0.5}>
        {level !== undefined && <Rule y={level} />}
        {cursor !== undefined && <Rule x={cursor} tone="text" />}
        {curves}
      </Inside>
      {labels}
    </Plot>
  );
}

/** A line chart with its numbers. */
export function lineFigure(
  id: string,
  title: string,
  chart: Omit<LineChartProps, 'frame' | 'description'>,
): FigureSpec {
  const { at, lines, x } = chart;
  return {
    id,
    title,
    height: 22,
    draw: (frame) => <LineChart frame={frame} description={`${title}.`} {...chart} />,
    data: () => ({
      columns: [x.title ?? '', ...lines.map(({ name }) => name)],
      rows: at.map((value, k) => [value, ...lines.map(({ values }) => values[k])]),
    }),
  };
}
