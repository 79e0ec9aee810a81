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
export function decayed({ age, item }: Ratings, halvings: number): Float64Array {
  const weights = new Float64Array(item.length).fill(1);
  // The rows of one order have one age.
  for (let row = 0; age && halvings && row < age.length; row++)
    weights[row] = row && age[row] === age[row - 1] ? weights[row - 1] : exp(-Math.LN2 * halvings * age[row]);
  return weights;
}

/** The sum of each item's weights. */
export function decayedCounts(rows: Ratings, halvings: number): Float64Array {
  const counts = new Float64Array(rows.items);
  const weights = decayed(rows, halvings);
  for (let row = 0; row < weights.length; row++) counts[rows.item[row]] += weights[row];
  return counts;
}
