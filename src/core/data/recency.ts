import { exp } from '../../kernels';
import type { NumberParameter } from '../parameters';
import type { Ratings } from './sparse';

/** A half-life h, given as the data's span over h, so that one value suits a month of data and a decade. */
export const halvingsParameter = (usual: number, grid: number[]): NumberParameter => ({
  label: 'Half-lives in the data’s span',
  default: usual,
  range: [0, 1000],
  grid,
});

/** Each row's weight 2^(−age/h). With no halvings, or no ages, every row weighs 1. */
export const decayed = ({ age, item }: Ratings, halvings: number): Float64Array =>
  age && halvings
    ? new Float64Array(age).map((value) => exp(-Math.LN2 * halvings * value))
    : new Float64Array(item.length).fill(1);

/** The sum of each item's weights. */
export function decayedCounts(rows: Ratings, halvings: number): Float64Array {
  const counts = new Float64Array(rows.items);
  decayed(rows, halvings).forEach((weight, row) => (counts[rows.item[row]] += weight));
  return counts;
}
