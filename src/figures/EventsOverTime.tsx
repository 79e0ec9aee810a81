import { format, scaleUtc } from 'd3';
import type { EventCounts } from '../core/data/activity';
import { periodStart } from '../core/data/activity';
import { layOut, type AxisSpec, type Chart } from './parts/chart';
import type { Frame, Range, Tone } from './parts/look';
import { Bars, Dot, Key, layOutKey, Note, Plot, Rule, stack, type Extent } from './parts/marks';
import { textWidth } from './parts/textWidth';

/** An axis of seconds since 1970, with dates at its ticks. */
export function dateAxis(domain: Range, count: number): AxisSpec {
  const dates = scaleUtc().domain(domain.map((seconds) => 1000 * seconds));
  const write = dates.tickFormat();
  return {
    domain,
    categorical: true,
    ticks: dates.ticks(count).map((date) => date.getTime() / 1000),
    format: (seconds) => write(new Date(1000 * seconds)).replace(/^([A-Z][a-z]{2})[a-z]+$/, '$1'),
  };
}

export const layOutEvents = (frame: Frame, { domain, counts }: EventCounts): Chart =>
  layOut(frame, dateAxis(domain, Math.max(4, frame.width / frame.size / 8)), {
    domain: [0, 1.3 * Math.max(...counts)],
    title: 'Events',
    format: (count) => (Number.isInteger(count) ? format('~s')(count) : ''),
  });

interface EventsOverTimeProps extends EventCounts {
  frame: Frame;
  description: string;
  cut: number;
  /** The cut in words. */
  label: string;
}

/** Events over time, with the cut between what is learned from and what is scored. */
export function EventsOverTime({ frame, description, cut, label, ...events }: EventsOverTimeProps) {
  const { domain, counts } = events;
  const chart = layOutEvents(frame, events);
  const [first, last] = domain;
  const [step, x] = [(last - first) / counts.length, Math.max(first, Math.min(last, cut))];
  const bars = (from: number, to: number) =>
    counts.flatMap((count, bin): Extent[] => {
      const [left, right] = [Math.max(from, first + bin * step), Math.min(to, first + (bin + 0.85) * step)];
      return right > left ? [{ x: [left, right], y: [0, count] }] : [];
    });
  // In type sizes.
  const [at, start, end] = [chart.x(x), chart.box.left, frame.width].map((pixels) => pixels / frame.size);
  const named = (text: string, room: number) => (textWidth(text, 1) + 1 < room ? text : '');
  const half = textWidth(label, 1, true) / 2;
  const beside = { x, y: 'top', dy: 0.5, scale: 1, halo: true } as const;
  return (
    <Plot chart={chart} description={description}>
      <Bars bars={bars(first, x)} tone="faint" />
      <Bars bars={bars(x, last)} tone="accent" />
      <Rule x={x} tone="text" weight={1.9} />
      <Dot x={x} y="top" tone="text" radius={0.45} hollow />
      <Note
        x="start"
        dx={Math.max(5 + half, Math.min(end - half, at))}
        y="top"
        dy={-1.3}
        anchor="middle"
        scale={1}
        bold
      >
        {label}
      </Note>
      <Note {...beside} dx={-0.8} anchor="end" tone="muted">
        {named('← learned from', at - start)}
      </Note>
      <Note {...beside} dx={0.8} tone="accent">
        {named('scored →', end - at)}
      </Note>
    </Plot>
  );
}

/** Events over time, stacked by kind with the deepest at the foot. */
export function KindsOverTime({
  frame,
  description,
  events,
  kinds,
}: {
  frame: Frame;
  description: string;
  events: EventCounts;
  kinds: string[];
}) {
  const layers = events.byKind.toReversed();
  const stacks = events.counts.map((_, period) => stack(layers.map((counts) => counts[period])));
  const key = kinds.toReversed().map((name, k) => ({ name, tone: kindTone(k, kinds.length) }));
  return (
    <Plot chart={layOutEvents(frame, events)} description={description}>
      {layers.map((_, k) => (
        <Bars
          key={k}
          bars={stacks.map((each, period) => ({
            x: [periodStart(events, period), periodStart(events, period + 0.85)],
            y: each[k],
          }))}
          tone={kindTone(k, layers.length)}
          opacity={kinds.length ? 1 : 0.7}
        />
      ))}
      <Key x="right" y="top" dy={-1.2} anchor="end" entries={layOutKey(key, frame.width / frame.size - 6)} />
    </Plot>
  );
}

/** The deepest of several kinds stands out, and the others take turns. */
const kindTone = (fromDeepest: number, kinds: number): Tone =>
  !fromDeepest && kinds > 1 ? 'accent' : fromDeepest % 2 || kinds === 1 ? 'muted' : 'faint';
