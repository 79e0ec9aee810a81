import { extent } from 'd3';
import { dateAxis } from './EventsOverTime';
import { layOut, padded, type AxisSpec } from './parts/chart';
import type { Frame, Tone } from './parts/look';
import { Bars, Key, layOutKey, Plot, Rule, type Extent } from './parts/marks';

interface HistoryLineProps {
  frame: Frame;
  description: string;
  /** Each event's time, or place in the order, and its rating or kind. */
  groups: { name: string; tone: Tone; events: [x: number, y: number][] }[];
  dated: boolean;
  y: AxisSpec;
  cut?: number;
}

/** A user's events, each a tick on a line of time. */
export function HistoryLine({ frame, description, groups, dated, y, cut }: HistoryLineProps) {
  const [first = 0, last = 0] = extent([
    ...groups.flatMap(({ events }) => events.map(([x]) => x)),
    cut ?? NaN,
  ]);
  const domain = padded(dated && first === last ? [first - 86_400, last + 86_400] : [first, last], 0.02);
  const x = dated ? dateAxis(domain, 4) : { domain, ticks: [], categorical: true };
  const chart = layOut(frame, x, y, { top: 1.5 * frame.size, bottom: (dated ? 1.7 : 0.5) * frame.size });
  const [dx, dy] = [
    chart.x.invert(frame.size / 12) - chart.x.invert(0),
    chart.y.invert(0) - chart.y.invert(frame.size / 3),
  ];
  const tick = ([at, level]: number[]): Extent => ({ x: [at - dx, at + dx], y: [level - dy, level + dy] });
  const key = groups
    .filter(({ events }) => events.length)
    .map((group) => ({ ...group, shape: 'square' as const }));
  return (
    <Plot chart={chart} description={description}>
      {groups.map(({ name, tone, events }) => (
        <Bars key={name} bars={events.map(tick)} tone={tone} />
      ))}
      {cut !== undefined && <Rule x={cut} dash="dashed" />}
      <Key x="right" y="top" dy={-0.9} anchor="end" entries={layOutKey(key, frame.width / frame.size)} />
    </Plot>
  );
}
