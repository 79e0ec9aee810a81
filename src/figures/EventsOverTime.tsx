import { format, scaleUtc } from 'd3';
import { Axes } from './parts/Axes';
import { layOut, type AxisSpec, type Chart } from './parts/chart';
import { Figure } from './parts/Figure';
import type { Frame, Range } from './parts/look';
import { round, Text } from './parts/Text';
import { textWidth } from './parts/textWidth';

/** Events counted in equal stretches from the first to the last. */
export interface EventCounts {
  /** In seconds since 1970. */
  domain: Range;
  counts: number[];
}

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
  layOut(frame, dateAxis(domain, Math.max(2, frame.width / frame.size / 8)), {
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
export function EventsOverTime({ frame, description, domain, counts, cut, label }: EventsOverTimeProps) {
  const { palette, size } = frame;
  const chart = layOutEvents(frame, { domain, counts });
  const { box, y } = chart;
  const step = (box.right - box.left) / counts.length;
  const at = round(Math.max(box.left, Math.min(box.right, chart.x(cut))));
  const bars = (from: number, to: number) =>
    counts
      .map((count, bin) => {
        const left = Math.max(from, box.left + bin * step);
        const right = Math.min(to, box.left + (bin + 0.85) * step);
        return count && right > left
          ? `M${round(left)} ${round(box.bottom)}V${round(y(count))}H${round(right)}V${round(box.bottom)}Z`
          : '';
      })
      .join('');
  const named = (text: string, room: number) => (textWidth(text, size) + size < room ? text : '');
  const half = textWidth(label, size, true) / 2;
  return (
    <Figure frame={frame} description={description}>
      <Axes chart={chart} />
      <path d={bars(box.left, at)} fill={palette.faint} />
      <path d={bars(at, box.right)} fill={palette.accent} />
      <path
        d={`M${at} ${round(box.top)}V${round(box.bottom)}`}
        stroke={palette.text}
        strokeWidth={round(size / 7)}
      />
      <circle
        cx={at}
        cy={round(box.top)}
        r={round(size * 0.45)}
        fill={palette.background}
        stroke={palette.text}
        strokeWidth={round(size / 7)}
      />
      <Text
        frame={frame}
        x={Math.max(5 * size + half, Math.min(frame.width - half, at))}
        y={box.top - size * 1.3}
        anchor="middle"
        bold
      >
        {label}
      </Text>
      <Text frame={frame} x={at - size * 0.8} y={box.top + size * 0.5} anchor="end" tone="muted" halo>
        {named('← learned from', at - box.left)}
      </Text>
      <Text frame={frame} x={at + size * 0.8} y={box.top + size * 0.5} tone="accent" halo>
        {named('scored →', frame.width - at)}
      </Text>
    </Figure>
  );
}
