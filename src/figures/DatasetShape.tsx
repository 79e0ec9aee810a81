import { format, pairs } from 'd3';
import type { Bin } from '../core/data/portrait';
import { layOut } from './parts/chart';
import type { Frame } from './parts/look';
import { Bars, Inside, Plot, type Extent } from './parts/marks';
import { textWidth } from './parts/textWidth';

interface Titled {
  frame: Frame;
  description: string;
  x: string;
  y: string;
}

const FLOOR = 0.7;
const INK = 0.7;
const brief = format('.3~s');

/** A bar for each bin. A bin that is a range is labelled at its left edge, with its start. Those from `marked` on stand out. */
export function BinBars({
  frame,
  description,
  x,
  y,
  bins,
  marked = bins.length,
}: Titled & { bins: Bin[]; marked?: number }) {
  const starts = bins.map(({ label }) => label.split(/–| to /)[0]);
  const ranges = starts.some((start, at) => start !== bins[at].label);
  const labels = starts.map((start) =>
    Number(start) >= 1e4 ? format('.2~s')(Number(start)) : start.replace('-', '−'),
  );
  const widest = Math.max(...labels.map((label) => textWidth(label, frame.size))) + frame.size / 2;
  const every = Math.ceil((bins.length * widest) / (0.8 * frame.width));
  const chart = layOut(
    frame,
    {
      domain: [0, bins.length],
      title: x,
      categorical: true,
      ticks: [...bins.keys()].filter((at) => at % every === 0).map((at) => (ranges ? at : at + 0.5)),
      format: (at) => labels[Math.floor(at)],
    },
    {
      domain: [0, 1.05 * Math.max(...bins.map(({ count }) => count))],
      title: y,
      format: (count) => (Number.isInteger(count) ? brief(count) : ''),
    },
  );
  const step = (chart.x(1) - chart.x(0)) / frame.size;
  const gap = (ranges ? 0.04 : Math.max(step / 12, step / 2 - 2)) / step;
  const bars = bins.map(({ count }, at): Extent => ({ x: [at + gap, at + 1 - gap], y: [0, count] }));
  return (
    <Plot chart={chart} description={description}>
      <Inside>
        <Bars bars={bars.slice(0, marked)} tone="muted" opacity={INK} />
        <Bars bars={bars.slice(marked)} tone="accent" />
      </Inside>
    </Plot>
  );
}

/** Counts against their rank, on a logarithmic scale. */
export function LongTail({ frame, description, x, y, tail }: Titled & { tail: Int32Array }) {
  const powers = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7];
  const chart = layOut(
    frame,
    { domain: [0, tail.length], title: x, format: (rank) => (Number.isInteger(rank) ? brief(rank) : '') },
    { domain: [FLOOR, 1.3 * tail[0]], title: y, log: true, ticks: powers, format: brief },
  );
  const points = Math.min(tail.length, 400);
  const ranks = Array.from({ length: points + 1 }, (_, at) => Math.floor((tail.length * at) / points));
  // A few items are drawn as bars; many merge into one shape.
  const gap = tail.length <= 50 ? 0.08 : 0;
  const bars = pairs(ranks).map(([from, to]): Extent => ({
    x: [from + gap, to - gap],
    y: ['bottom', tail[from]],
  }));
  return (
    <Plot chart={chart} description={description}>
      <Inside>
        <Bars bars={bars} tone="muted" opacity={INK} />
      </Inside>
    </Plot>
  );
}
