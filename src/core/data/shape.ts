import { bisectRight, max, nice, ticks } from 'd3';
import { observations, type Dataset } from './dataset';
import { itemCounts, rowCount } from './sparse';

export interface Bin {
  label: string;
  count: number;
}

/** How a dataset's rows spread over values, users and items. */
export interface DataShape {
  values: Bin[];
  histories: Bin[];
  medianHistory: number;
  /** Each item's rows, largest first, without the items that have none. */
  tail: Int32Array;
  /** The share of rows that the first tenth of `tail` holds. */
  topTenth: number;
}

const MOST_BARS = 21;

function tally(values: Float32Array | Int32Array, labels: string[], binOf: (value: number) => number): Bin[] {
  const bins = labels.map((label) => ({ label, count: 0 }));
  for (const value of values) bins[Math.min(binOf(value), bins.length - 1)].count++;
  return bins;
}

/** Bins of 1, 2–3, 4–7 and so on, for counts that span orders of magnitude. */
function doublingBins(values: Float32Array | Int32Array): Bin[] {
  const length = Math.floor(Math.log2(Math.max(1, max(values) ?? 1))) + 1;
  const labels = Array.from({ length }, (_, power) =>
    power ? `${2 ** power}–${2 ** (power + 1) - 1}` : '1',
  );
  return tally(values, labels, (value) => Math.floor(Math.log2(Math.max(1, value))));
}

function valueBins(dataset: Dataset): Bin[] {
  const { feedback, min: low, max: high } = dataset.scale;
  const { value } = observations(dataset);
  if (feedback === 'counts') return doublingBins(value);
  if (feedback === 'pairs') return tally(value, ['decided', 'tied'], (outcome) => Number(outcome === 0.5));
  const short = (number: number) => String(Number(number.toPrecision(3)));
  const distinct = new Set<number>();
  if (value.every((one) => distinct.add(one).size <= MOST_BARS)) {
    const levels = [...distinct].sort((a, b) => a - b);
    return tally(value, levels.map(short), (one) => levels.indexOf(one));
  }
  const edges = ticks(...nice(low, high, MOST_BARS), MOST_BARS);
  const labels = edges.slice(1).map((edge, at) => `${edges[at]} to ${edge}`);
  return tally(value, labels, (one) => Math.max(0, bisectRight(edges, one) - 1));
}

export function shapeOf(dataset: Dataset): DataShape {
  const rows = observations(dataset);
  const lengths = new Int32Array(rows.users)
    .map((_, user) => rowCount(rows, user))
    .filter(Boolean)
    .sort();
  const perItem = itemCounts(rows);
  if ('other' in rows) for (const item of rows.other) perItem[item]++;
  const tail = perItem.filter(Boolean).sort().reverse();
  const total = (counts: Int32Array) => counts.reduce((sum, count) => sum + count, 0);
  return {
    values: valueBins(dataset),
    histories: doublingBins(lengths),
    medianHistory: (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) / 2,
    tail,
    topTenth: total(tail.subarray(0, Math.ceil(tail.length / 10))) / total(tail),
  };
}
