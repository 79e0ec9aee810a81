import { cumsum, pairs } from 'd3';
import { createContext, use, type ComponentProps, type ReactNode } from 'react';
import { Axes, boxPath, Clipped } from './Axes';
import { contains, layOut, type AxisSpec, type Box, type Chart } from './chart';
import { Curve } from './Curve';
import { Figure } from './Figure';
import { Labels } from './Labels';
import type { Frame, Palette, Tone } from './look';
import { Mark, markPath, shapeOf, type MarkShape } from './Mark';
import { boxAround, evenlyAlong, placeLabels, type Label, type Point } from './placeLabels';
import { round, Text } from './Text';
import { fitText, textWidth } from './textWidth';
import { tinted } from './tint';

const ChartContext = createContext<Chart | undefined>(undefined);

const useChart = () => use(ChartContext)!;

interface PlotProps {
  chart: Chart;
  /** Makes it a figure of its own. Without one it is a panel of another. */
  description?: string;
  /** False where rows or labels say all that axes would. */
  axes?: boolean;
  children?: ReactNode;
}

/** Lays marks out on a chart's scales. All that follows takes the data's values, and lengths in type sizes. */
export function Plot({ chart, description, axes = true, children }: PlotProps) {
  const marks = (
    <ChartContext value={chart}>
      {axes && <Axes chart={chart} />}
      {children}
    </ChartContext>
  );
  return description === undefined ? (
    marks
  ) : (
    <Figure frame={chart.frame} description={description}>
      {marks}
    </Figure>
  );
}

/** A chart whose y counts rows from the top: row k lies between k and k + 1. Margins are in type sizes. */
export function layOutRows(
  frame: Frame,
  x: AxisSpec,
  rows: number,
  { left = 0, top = 0, right = 0, bottom = 0 }: Partial<Box>,
): Chart {
  const { size } = frame;
  const margins = { left: left * size, top: top * size, right: right * size, bottom: bottom * size };
  return layOut(frame, x, { domain: [rows, 0], ticks: [], categorical: true }, margins);
}

/** Cuts its marks off at the edge of the plot, or `slack` beyond its sides. */
export function Inside({ slack = 0, children }: { slack?: number; children: ReactNode }) {
  const { box, frame } = useChart();
  const wider = { ...box, left: box.left - slack * frame.size, right: box.right + slack * frame.size };
  return <Clipped chart={{ box: wider }}>{children}</Clipped>;
}

/** A value, an edge of the plot, or an edge of the figure. */
type X = number | 'left' | 'right' | 'start' | 'end';
type Y = number | 'top' | 'bottom';

interface Position {
  x: X;
  y: Y;
  dx?: number;
  dy?: number;
}

function pixelsOf({ box, frame, ...scales }: Chart, { x, y, dx = 0, dy = 0 }: Position): Point {
  const edges = { ...box, start: 0, end: frame.width };
  return {
    x: (typeof x === 'number' ? scales.x(x) : edges[x]) + dx * frame.size,
    y: (typeof y === 'number' ? scales.y(y) : edges[y]) + dy * frame.size,
  };
}

/** Where lengths start and end when they are laid end to end. */
export const stack = (lengths: number[]): [number, number][] => pairs([0, ...cumsum(lengths)]);

/** A rectangle. Without `x` or `y` it spans the plot that way. */
export interface Extent {
  x?: [X, X];
  y?: [Y, Y];
}

/** Rectangles of one colour, as one path. */
export function Bars({ bars, tone, opacity }: { bars: Extent[]; tone: keyof Palette; opacity?: number }) {
  const chart = useChart();
  const outlines = bars.map(({ x = ['left', 'right'], y = ['top', 'bottom'] }) => {
    const [from, to] = [0, 1].map((k) => pixelsOf(chart, { x: x[k], y: y[k] }));
    return from.x === to.x || from.y === to.y
      ? ''
      : boxPath({ left: from.x, top: from.y, right: to.x, bottom: to.y });
  });
  return (
    outlines.some(Boolean) && (
      <path d={outlines.join('')} fill={chart.frame.palette[tone]} fillOpacity={opacity} />
    )
  );
}

export const Bar = ({ x, y, ...look }: Extent & Omit<ComponentProps<typeof Bars>, 'bars'>) => (
  <Bars bars={[{ x, y }]} {...look} />
);

type Stroke = Omit<ComponentProps<typeof Curve>, 'frame' | 'along'>;

export function Line({ points, ...stroke }: Stroke & { points: [X, Y][] }) {
  const chart = useChart();
  return <Curve frame={chart.frame} along={points.map(([x, y]) => pixelsOf(chart, { x, y }))} {...stroke} />;
}

/** What lies under a line, down to the foot of the plot, or inside one that ends where it starts. */
export function Area({ points, tone, opacity }: { points: [X, Y][]; tone: Tone; opacity?: number }) {
  const chart = useChart();
  const corners = [[points[0][0], 'bottom'] as const, ...points, [points.at(-1)![0], 'bottom'] as const];
  const outline = corners
    .map(([x, y]) => pixelsOf(chart, { x, y }))
    .map(({ x, y }) => `${round(x)} ${round(y)}`);
  return <path d={`M${outline.join('L')}Z`} fill={chart.frame.palette[tone]} fillOpacity={opacity} />;
}

/** A line across the plot, at a value of one axis. */
export function Rule({ x, y, tone = 'muted', ...stroke }: Partial<Stroke> & { x?: X; y?: Y }) {
  return (
    <Line
      points={[
        [x ?? 'left', y ?? 'top'],
        [x ?? 'right', y ?? 'bottom'],
      ]}
      tone={tone}
      weight={1}
      {...stroke}
    />
  );
}

export function Dot({
  x,
  y,
  dx,
  dy,
  ...look
}: Position & Omit<ComponentProps<typeof Mark>, 'frame' | 'x' | 'y'>) {
  const chart = useChart();
  return <Mark frame={chart.frame} {...pixelsOf(chart, { x, y, dx, dy })} {...look} />;
}

type NoteProps = Position &
  Omit<ComponentProps<typeof Text>, 'frame' | 'x' | 'y' | 'children'> & { room?: number; children: string };

/** A text at a place, cut short if it needs more than `room`. */
export function Note({ x, y, dx, dy, room, scale = 0.92, children, ...look }: NoteProps) {
  const chart = useChart();
  return (
    children && (
      <Text frame={chart.frame} {...pixelsOf(chart, { x, y, dx, dy })} scale={scale} {...look}>
        {room ? fitText(children, room, scale, look.bold) : children}
      </Text>
    )
  );
}

/** Names for points in view, which find their own places clear of each other and of the lines to `avoid`. */
export function Names({ names, avoid = [] }: { names: Label[]; avoid?: [number, number][][] }) {
  const chart = useChart();
  const { frame, box } = chart;
  const labels = names
    .map((name) => ({ ...name, ...pixelsOf(chart, name) }))
    .filter(({ x, y }) => contains(box, x, y));
  const lines = avoid.flatMap((line) =>
    evenlyAlong(
      chart,
      line.map(([x, y]) => pixelsOf(chart, { x, y })),
    ),
  );
  const obstacles = labels.map((label) => boxAround(label, frame.size * (label.clearance ?? 0.4)));
  return <Labels frame={frame} labels={placeLabels(frame, labels, { bounds: box, obstacles, lines })} />;
}

export interface KeyEntry {
  name: string;
  tone: keyof Palette;
  shape?: MarkShape;
}

/** Each entry's place in type sizes, in lines no wider than `width`. */
export function layOutKey(entries: KeyEntry[], width: number) {
  let [left, line] = [0, 0];
  return entries.map((entry) => {
    const name = fitText(entry.name, width - 1, 0.92);
    const length = textWidth(name, 0.92) + 0.9;
    if (left && left + length > width) [left, line] = [0, line + 1];
    left += length + 0.8;
    return { ...entry, name, left: left - length - 0.8, right: left - 0.8, line };
  });
}

/** Says what colours and shapes mean, in lines that start at a place or, with `anchor`, end there. */
export function Key({
  entries,
  anchor,
  dx = 0,
  dy = 0,
  ...at
}: Position & { entries: ReturnType<typeof layOutKey>; anchor?: 'end' }) {
  const chart = useChart();
  const { size, palette } = chart.frame;
  const shift = dx - (anchor ? Math.max(...entries.map(({ right }) => right)) : 0);
  return entries.map(({ name, tone, shape, left, line }) => {
    const place = { ...at, dy: dy + 1.3 * (line - entries[0].line) };
    const { x, y } = pixelsOf(chart, { ...place, dx: shift + left + 0.3 });
    const hued = tone === 'personalized' || tone === 'popular' || tone === 'accent';
    return (
      <g key={name}>
        <path
          d={markPath(shape ?? (hued ? shapeOf(tone) : 'circle'), size * 0.3, x, y)}
          fill={palette[tone]}
        />
        <Note {...place} dx={shift + left + 0.9} tone={hued ? tone : 'muted'}>
          {name}
        </Note>
      </g>
    );
  });
}

/** Draws its marks with the `index`th of several hues as the accent. */
export function Tinted({ index, children }: { index: number; children: ReactNode }) {
  const chart = useChart();
  return <ChartContext value={{ ...chart, frame: tinted(chart.frame, index) }}>{children}</ChartContext>;
}
