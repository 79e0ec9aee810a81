import { correlationMatrix, leastEigenvalue, shrinkCorrelation } from '../portfolio/correlation';
import { dot } from '../portfolio/moments';
import { Refusal } from '../refusal';
import type { Assets } from './frontiers';

export const mostAssets = 250;

/** What a series holds: prices, or each period's return as a fraction or in percent. */
export const readings = ['prices', 'returns', 'percent'] as const;
export type Reading = (typeof readings)[number];

export interface Series {
  values: Float64Array;
  /** 1 on the dates that have a value. */
  known: Uint8Array;
}

export interface History {
  names: string[];
  /** Rising, as 2024-01-31. */
  dates: string[];
  series: Series[];
  reading: Reading;
}

/** A history to estimate from, or yearly figures that come ready. */
export type Market = History | Assets;

export interface DateWindow {
  from: string;
  to: string;
}

/** What an estimate rests on. */
export interface Sample extends DateWindow {
  periods: number;
  perYear: number;
  leftOut: string[];
}

/** An asset needs a value on this share of a window's dates to take part. */
const leastCoverage = 0.9;

/** From the usual gap between dates; daily data counts trading days, unless it has weekends. */
function periodsPerYear(dates: string[]): number {
  const days = dates.map((date) => Date.parse(date) / 864e5);
  const gaps = days.slice(1).map((day, k) => day - days[k]);
  const usual = gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1];
  if (usual > 1) return usual > 400 ? 365.25 / usual : Math.round(365.25 / usual);
  return dates.filter((date) => new Date(date).getUTCDay() === 6).length > dates.length / 10 ? 365 : 252;
}

/** The dates on which every asset is listed or, if those are too few to estimate from, all dates. */
export function usualWindow({ dates, series }: History): DateWindow {
  const first = Math.max(...series.map(({ known }) => known.indexOf(1)));
  const last = Math.min(...series.map(({ known }) => known.lastIndexOf(1)));
  return last - first > 2 * series.length
    ? { from: dates[first], to: dates[last] }
    : { from: dates[0], to: dates[dates.length - 1] };
}

/**
 * Yearly μ and Σ: the mean and sample covariance of simple returns, times the periods in a year. Only dates
 * on which all assets that take part have a value count, so a gap is never taken for a price or return of 0.
 */
export function estimateAssets(history: History, { from, to }: DateWindow): Assets & { sample: Sample } {
  const { names, dates, series, reading } = history;
  const within = [...dates.keys()].filter((row) => dates[row] >= from && dates[row] <= to);
  const has = ({ known, values }: Series, row: number) =>
    known[row] === 1 && (reading !== 'prices' || values[row] > 0);
  const covered = series.map(
    (one) => within.filter((row) => has(one, row)).length >= leastCoverage * within.length,
  );
  const used = series.filter((_, asset) => covered[asset]);
  const rows = within.filter((row) => used.every((one) => has(one, row)));
  if (used.length < 2 || rows.length < 4) {
    throw new Refusal(
      `From ${from} to ${to} there are not two assets with ${reading === 'prices' ? 'prices above 0' : 'returns'} on four shared dates. Choose other dates.`,
    );
  }

  const [first, last] = [rows[0], rows[rows.length - 1]];
  const returns = used.map(({ values }) =>
    reading === 'prices'
      ? Float64Array.from(rows.slice(1), (row, k) => values[row] / values[rows[k]] - 1)
      : Float64Array.from(rows, (row) => values[row] / (reading === 'percent' ? 100 : 1)),
  );
  const periods = returns[0].length;
  // A return across a gap in the prices spans more than one period.
  const perYear = periodsPerYear(dates) * (reading === 'prices' ? periods / (last - first) : 1);
  const means = returns.map((values) => values.reduce((sum, value) => sum + value) / periods);
  const centred = returns.map((values, asset) => values.map((value) => value - means[asset]));
  const norms = centred.map((values) => Math.sqrt(dot(values, values)));
  return {
    names: names.filter((_, asset) => covered[asset]),
    mu: means.map((mean) => mean * perYear),
    sigma: norms.map((norm) => norm * Math.sqrt(perYear / (periods - 1))),
    correlation: correlationMatrix(used.length, (i, j) =>
      Math.min(norms[i], norms[j]) > 1e-12 ? dot(centred[i], centred[j]) / (norms[i] * norms[j]) : 0,
    ),
    sample: {
      from: dates[first],
      to: dates[last],
      periods,
      perYear,
      leftOut: names.filter((_, asset) => !covered[asset]),
    },
  };
}

/** Correlations are shrunk only if some mix has no risk or less, so a published frontier keeps its numbers. */
export const solvableCorrelation = (correlation: number[][]): ReturnType<typeof shrinkCorrelation> =>
  leastEigenvalue(correlation) > 1e-8 ? { correlation, shrinkage: 0 } : shrinkCorrelation(correlation);
