import type { Assets } from './frontiers';

export const mostAssets = 250;

/** What a series holds: prices, or each period's return as a fraction or in percent. */
export const quantities = ['prices', 'returns', 'percent'] as const;
export type Quantity = (typeof quantities)[number];

export interface TimeSeries {
  values: Float64Array;
  /** 1 on the dates that have a value. */
  known: Uint8Array;
}

export interface History {
  names: string[];
  /** Rising, as 2024-01-31. */
  dates: string[];
  series: TimeSeries[];
  quantity: Quantity;
}

/** A history to estimate from, or yearly figures that come ready. */
export type Market = History | Assets;

export interface DateWindow {
  from: string;
  to: string;
}

/**
 * Some columns of a history, on the dates on which any of them has a value. If one of them rests at weekends, all do,
 * as only shared dates count.
 */
export function historyOf({ names, dates, series, quantity }: History, columns: number[]): History {
  const listed = [...dates.keys()].filter((row) => columns.some((column) => series[column].known[row]));
  const weekends = new Set(listed.filter((row) => new Date(dates[row]).getUTCDay() % 6 === 0));
  const resting = columns.some((column) => {
    const { known } = series[column];
    const [first, last] = [known.indexOf(1), known.lastIndexOf(1)];
    const own = [...weekends].filter((row) => row >= first && row <= last);
    return own.length > 1 && !own.some((row) => known[row]);
  });
  const rows = resting ? listed.filter((row) => !weekends.has(row)) : listed;
  return {
    names: columns.map((column) => names[column]),
    dates: rows.map((row) => dates[row]),
    series: columns.map((column) => ({
      values: Float64Array.from(rows, (row) => series[column].values[row]),
      known: Uint8Array.from(rows, (row) => series[column].known[row]),
    })),
    quantity,
  };
}

export const assetsOf = ({ names, mu, sigma, correlation }: Assets, columns: number[]): Assets => ({
  names: columns.map((i) => names[i]),
  mu: columns.map((i) => mu[i]),
  sigma: columns.map((i) => sigma[i]),
  correlation: columns.map((i) => columns.map((j) => correlation[i][j])),
});

/** The dates on which every asset is listed or, if those are too few to estimate from, all dates. */
export function usualWindow({ dates, series }: History): DateWindow {
  const first = Math.max(...series.map(({ known }) => known.indexOf(1)));
  const last = Math.min(...series.map(({ known }) => known.lastIndexOf(1)));
  return last - first > 2 * series.length
    ? { from: dates[first], to: dates[last] }
    : { from: dates[0], to: dates[dates.length - 1] };
}
