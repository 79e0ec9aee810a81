import { mean } from 'd3';
import { correlationMatrix } from '../portfolio/correlation';
import { dot } from '../portfolio/moments';
import type { Assets } from './frontiers';
import type { Returns } from './returns';

export function centred(values: Float64Array): Float64Array {
  const centre = mean(values)!;
  return values.map((value) => value - centre);
}

/** The sums of products of every two series, over a `count`. */
function productsOf(series: Float64Array[], count: number): number[][] {
  const lower = series.map((one, i) => series.slice(0, i + 1).map((other) => dot(one, other) / count));
  return lower.map((row, i) => lower.map((other, j) => (j <= i ? row[j] : other[i])));
}

function yearly({ names, values, perYear }: Returns, covariance: number[][]): Assets {
  const risks = covariance.map((row, i) => Math.sqrt(row[i]));
  return {
    names,
    mu: values.map((series) => mean(series)! * perYear),
    sigma: risks.map((risk) => risk * Math.sqrt(perYear)),
    correlation: correlationMatrix(names.length, (i, j) =>
      Math.min(risks[i], risks[j]) > 1e-12 ? covariance[i][j] / (risks[i] * risks[j]) : 0,
    ),
  };
}

/** Yearly μ and Σ: the mean and the sample covariance, times the periods in a year. */
export const sampleEstimate = (returns: Returns): Assets =>
  yearly(returns, productsOf(returns.values.map(centred), returns.values[0].length - 1));

/**
 * Σ = (1 − δ)·S + δ·m·I, where S divides by the T periods and m is its mean variance. The `intensity` δ is the
 * share of ‖S − m·I‖² that sampling error explains: Σₜ‖xₜxₜᵀ − S‖² / T² (Ledoit and Wolf 2004).
 */
export function ledoitWolfEstimate(returns: Returns): Assets & { intensity: number } {
  const series = returns.values.map(centred);
  const periods = series[0].length;
  const sample = productsOf(series, periods);
  const target = sample.reduce((sum, row, i) => sum + row[i], 0) / series.length;
  const size = sample.reduce((sum, row) => sum + dot(row, row), 0);
  const lengths = series[0].map((_, t) => series.reduce((sum, values) => sum + values[t] ** 2, 0));
  const error = (dot(lengths, lengths) / periods - size) / periods;
  const distance = size - series.length * target ** 2;
  const intensity = distance > 0 ? Math.max(0, Math.min(1, error / distance)) : 0;
  const shrunk = sample.map((row, i) =>
    row.map((value, j) => (1 - intensity) * value + (i === j ? intensity * target : 0)),
  );
  return { ...yearly(returns, shrunk), intensity };
}
