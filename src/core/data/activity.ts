import { extent, range } from 'd3';
import { observations, type Dataset } from './dataset';
import { eventsOf } from './events';

const periods = 24;

/** An item's events in equal periods of the whole data's time, each known by its middle. Nothing without times. */
export function activityOf(dataset: Dataset, item: number): { at: number[]; counts: number[] } | undefined {
  const { offsets, time } = eventsOf(dataset);
  if (!time) return undefined;
  const [start = 0, end = 0] = extent(time);
  const length = (end - start) / periods;
  const counts = range(periods).fill(0);
  const table = observations(dataset);
  const other = 'other' in table ? table.other : undefined;
  table.item.forEach((own, row) => {
    if (own !== item && other?.[row] !== item) return;
    for (let event = offsets[row]; event < offsets[row + 1]; event++)
      counts[Math.min(periods - 1, Math.floor((time[event] - start) / length))]++;
  });
  return { at: counts.map((_, period) => start + (period + 0.5) * length), counts };
}
