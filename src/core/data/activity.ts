import { extent, range } from 'd3';
import { observations, type Dataset, type Events } from './dataset';
import { eventsOf } from './events';

/** Events counted in equal periods from the first to the last. */
export interface EventCounts {
  /** In seconds since 1970. */
  domain: [number, number];
  counts: number[];
  /** The same for each kind. Events without kinds are all of one. */
  byKind: number[][];
}

/** Counts the events that pass `keep`, over the time of all. They must have times. */
export function countEvents(
  { time, kind, kinds }: Events,
  periods: number,
  keep = (_event: number) => true,
): EventCounts {
  const [first = 0, last = 1] = extent(time!);
  const [counts, ...byKind] = range(1 + (kinds.length || 1)).map(() => range(periods).fill(0));
  time!.forEach((at, event) => {
    if (!keep(event)) return;
    const period = Math.min(periods - 1, Math.floor((periods * (at - first)) / (last - first)));
    counts[period]++;
    byKind[kind?.[event] ?? 0][period]++;
  });
  return { domain: [first, last], counts, byKind };
}

/** Where a period starts; at a half, its middle. */
export const periodStart = ({ domain: [first, last], counts }: EventCounts, period: number): number =>
  first + (period * (last - first)) / counts.length;

/** An item's events in equal periods of the whole data's time, each known by its middle. Nothing without times. */
export function activityOf(dataset: Dataset, item: number): { at: number[]; counts: number[] } | undefined {
  const events = eventsOf(dataset);
  if (!events.time) return undefined;
  const table = observations(dataset);
  const other = 'other' in table ? table.other : undefined;
  const own = new Uint8Array(events.time.length);
  table.item.forEach((each, row) => {
    if (each === item || other?.[row] === item) own.fill(1, events.offsets[row], events.offsets[row + 1]);
  });
  const found = countEvents(events, 24, (event) => own[event] > 0);
  return { at: found.counts.map((_, period) => periodStart(found, period + 0.5)), counts: found.counts };
}

/** Small numbers give an order, not dates. */
export const isDated = (time = 0): boolean => time > 1e8 && time < 1e11;
