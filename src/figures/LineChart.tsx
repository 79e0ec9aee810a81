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

const weightOf = (bold = false) => (bold ? 2.8 : 1.7);

function drawLines({
  frame,
  at,
  lines,
  x,
  y,
  points,
  level,
}: Omit<LineChartProps, 'description' | 'cursor'>) {
  const { size } = frame;
  const nameWidth = Math.min(
    frame.width / 3.2,
    Math.max(...lines.map(({ name }) => textWidth(name, size * 0.92, true))),
  );
  const names = fitNames(
    lines.map(({ name }) => typedText(frame, name) ?? name),
    nameWidth + 1,
    size * 0.92,
    true,
  );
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
    ({ name, values }) =>
      `${name} from ${formatShort(values[0])} to ${formatShort(values[values.length - 1])}`,
  );
  const curves = lines.map(({ name, tone, dash, bold, values }) => (
    <g key={name}>
      <Line
        points={values.map((value, k) => [at[k], value])}
        tone={tone}
        dash={dash}
        weight={weightOf(bold)}
      />
      {points && values.map((value, k) => <Dot key={k} x={at[k]} y={value} tone={tone} radius={0.26} />)}
    </g>
  ));
  const labels = lines.map(({ name, tone, dash, bold }, k) => {
    const text = names[k];
    const left = box.right + size * 1.2;
    const right = left + sample + textWidth(text, size * 0.92, bold);
    const place = adjusted(frame, name, {
      left,
      right,
      top: rows[k] - size / 2,
      bottom: rows[k] + size / 2,
    });
    if (!place) return null;
    const label = { x: place.left, y: place.top + size / 2 };
    return (
      <g key={name} data-label={scoped(frame, name)} data-text={name}>
        <Curve
          frame={frame}
          along={[
            { x: box.right + size * 0.35, y: ends[k] },
            { x: label.x - size * 0.2, y: label.y },
          ]}
          tone={tone}
          weight={0.7}
          opacity={0.6}
        />
        {sample > 0 && (
          <Curve
            frame={frame}
            along={[
              { ...label, x: label.x + size * 0.1 },
              { ...label, x: label.x + sample - size * 0.35 },
            ]}
            tone={tone}
            dash={dash}
            weight={weightOf(bold)}
          />
        )}
        <Text
          frame={frame}
          x={label.x + sample}
          y={label.y}
          tone={tone === 'faint' ? 'muted' : tone}
          bold={bold}
          scale={0.92}
        >
          {text}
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
