import { range, sort } from 'd3';
import type { Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import type { Frame } from '../parts/look';
import type { Label, Point } from '../parts/placeLabels';
import { Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import type { PlottedList } from './lists';

/** The kinds of line on a risk plot: each one's name, and how it is drawn. */
export const lineKinds = {
  upper: { name: 'best mixes', look: { weight: 2.6 } },
  lower: { name: 'worst mixes', look: { weight: 1.3, dash: 'dashed', opacity: 0.55 } },
  contour: { name: 'equally good at this b', look: { weight: 1, opacity: 0.75 } },
} as const;

type LineKind = keyof typeof lineKinds;

/** Points along the visible lines of each kind. */
export type PlotLines = Record<LineKind, Point[][]>;

const kinds = Object.keys(lineKinds) as LineKind[];

/** Where along a line its name is tried, the best first. */
const shares = [0.75, 0.9, 0.6, 0.45, 0.3, 0.15];

const apart = (at: Point, points: Point[], distance: number) =>
  points.every(({ x, y }) => (x - at.x) ** 2 + (y - at.y) ** 2 > distance ** 2);

/** A label for each kind of line, which points where no mark and no line of another kind is near. */
export const lineLabels = ({ size }: Frame, lines: PlotLines, marks: Point[]): Label[] =>
  kinds.flatMap((kind) => {
    const other = kinds.flatMap((one) => (one === kind ? [] : lines[one].flat()));
    const anchors = (kind === 'contour' ? sort(shares) : shares)
      .flatMap((share) => lines[kind].flatMap((line) => line[Math.floor(share * line.length)] ?? []))
      .filter((at) => apart(at, other, size * 0.8) && apart(at, marks, size * 2));
    const label = {
      key: kind,
      text: lineKinds[kind].name,
      tone: 'muted' as const,
      clearance: 0,
      leader: true,
    };
    return anchors.length ? [{ ...label, ...anchors[0], anchors }] : [];
  });

/** Names the shaded area right of and below `apex`, from inside it. */
export function regionLabel({ box, frame: { size } }: Chart, apex: Point, { name }: PlottedList): Label[] {
  const top = Math.max(box.top, apex.y);
  const anchors = range(box.bottom - size, top + size * 2, -size * 1.5).map((y) => ({ x: box.right, y }));
  if (apex.x > box.right - size * 14 || !anchors.length) return [];
  const text = `dominated by ${name.toLowerCase()}`;
  return [{ key: 'dominated', text, ...anchors[0], anchors, tone: 'muted', clearance: 0.1, leader: false }];
}

interface LineKeyProps {
  chart: Chart;
  lines: PlotLines;
  /** Those that have their names beside them. */
  named: Label[];
}

/** A key, in line with the title of the risk axis, to the lines that have no name beside them. */
export function LineKey({ chart: { frame, box }, lines, named }: LineKeyProps) {
  const shown = kinds.filter(
    (kind) => lines[kind].some(({ length }) => length > 1) && !named.some(({ key }) => key === kind),
  );
  const [sample, gap] = [1.3, 0.35];
  const widthOf = (name: string) => sample + gap + textWidth(name, 1) + 0.9;
  const room = box.right / frame.size - 4.6;
  const total = (names: string[]) => names.reduce((sum, name) => sum + widthOf(name), 0);
  const whole = shown.map((kind) => lineKinds[kind].name);
  const names = total(whole) * 0.85 > room ? whole.map((name) => name.replace(' at this b', '')) : whole;
  const scale = Math.min(0.85, room / total(names));
  const [size, y] = [frame.size * scale, box.bottom + frame.size * 2.45];
  return shown.map((kind, k) => {
    const x = 2 + size * total(names.slice(0, k));
    return (
      <g key={kind}>
        <Curve
          frame={frame}
          along={[
            { x, y },
            { x: x + size * sample, y },
          ]}
          tone="muted"
          {...lineKinds[kind].look}
        />
        <Text frame={frame} x={x + size * (sample + gap)} y={y} tone="muted" scale={scale}>
          {names[k]}
        </Text>
      </g>
    );
  });
}
