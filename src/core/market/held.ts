import { mean, variance } from 'd3';
import type { Moments } from '../portfolio/moments';
import type { Returns } from './returns';

/** What some weights delivered, in yearly figures. */
export interface Delivered extends Moments {
  /** What 1 has grown to: at the start, and after each period. */
  growth: number[];
  /** The date on which it lost everything. The holding ends there, and its yearly figures mean nothing. */
  ruinedOn?: string;
}

/** The same weights, restored at the start of each period. */
export function hold({ values, perYear, ends }: Returns & { ends?: string[] }, weights: number[]): Delivered {
  const returns = new Float64Array(values[0].length);
  weights.forEach((weight, asset) => {
    if (weight) for (let t = 0; t < returns.length; t++) returns[t] += weight * values[asset][t];
  });
  const ruin = returns.findIndex((gain) => gain <= -1);
  const growth = [1];
  for (const gain of ruin < 0 ? returns : returns.subarray(0, ruin + 1))
    growth.push(growth[growth.length - 1] * Math.max(0, 1 + gain));
  return {
    mean: mean(returns)! * perYear,
    variance: variance(returns)! * perYear,
    growth,
    ruinedOn: ends?.[ruin],
  };
}
