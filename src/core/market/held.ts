import { dot, type Moments } from '../portfolio/moments';
import { averageOf, centred } from './estimate';
import type { Returns } from './returns';

/** What some weights delivered, in yearly figures. */
export interface Delivered extends Moments {
  /** What 1 has grown to: at the start, and after each period. */
  growth: number[];
}

/** The same weights, restored at the start of each period. A portfolio that has lost everything stays at 0. */
export function hold({ values, perYear }: Returns, weights: number[]): Delivered {
  const returns = new Float64Array(values[0].length);
  weights.forEach((weight, asset) => {
    if (weight) for (let t = 0; t < returns.length; t++) returns[t] += weight * values[asset][t];
  });
  const surprises = centred(returns);
  const growth = [1];
  for (const gain of returns) growth.push(growth[growth.length - 1] * Math.max(0, 1 + gain));
  return {
    mean: averageOf(returns) * perYear,
    variance: (dot(surprises, surprises) / (returns.length - 1)) * perYear,
    growth,
  };
}
