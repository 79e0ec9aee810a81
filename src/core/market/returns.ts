import { Refusal } from '../refusal';
import type { DateWindow, History } from './market';

/** Simple returns as fractions, on dates that all the assets share. */
export interface Returns {
  names: string[];
  /** For each asset, one value for each period. */
  values: Float64Array[];
  perYear: number;
}

/** `from` is the first date used, and `ends` has the last day of each period. */
export interface DatedReturns extends Returns {
  from: string;
  ends: string[];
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

const has = ({ series, quantity }: History, column: number, row: number) =>
  series[column].known[row] === 1 && (quantity !== 'prices' || series[column].values[row] > 0);

const rowsWithin = ({ dates }: History, { from, to }: DateWindow) =>
  [...dates.keys()].filter((row) => dates[row] >= from && dates[row] <= to);

/** A gap is never taken for a price or a return of 0: only dates on which all the columns have a value count. */
const sharedRows = (history: History, columns: number[], window: DateWindow) =>
  rowsWithin(history, window).filter((row) => columns.every((column) => has(history, column, row)));

function returnsOn(history: History, columns: number[], rows: number[]): DatedReturns {
  const { names, dates, series, quantity } = history;
  const prices = quantity === 'prices';
  const ends = prices ? rows.slice(1) : rows;
  return {
    names: columns.map((column) => names[column]),
    values: columns.map((column) => {
      const { values } = series[column];
      return Float64Array.from(ends, (row, k) =>
        prices ? values[row] / values[rows[k]] - 1 : values[row] / (quantity === 'percent' ? 100 : 1),
      );
    }),
    // A return across a gap in the prices spans more than one period.
    perYear: periodsPerYear(dates) * (prices ? ends.length / (rows[rows.length - 1] - rows[0]) : 1),
    from: dates[rows[0]],
    ends: ends.map((row) => dates[row]),
  };
}

/** The columns that have enough values within a window to take part. */
export function coveredColumns(history: History, window: DateWindow): number[] {
  const rows = rowsWithin(history, window);
  return [...history.names.keys()].filter(
    (column) => rows.filter((row) => has(history, column, row)).length >= leastCoverage * rows.length,
  );
}

export function returnsWithin(history: History, columns: number[], window: DateWindow): DatedReturns {
  const rows = sharedRows(history, columns, window);
  if (columns.length < 2 || rows.length < 4) {
    throw new Refusal(
      `From ${window.from} to ${window.to} there are not two assets with ${history.quantity === 'prices' ? 'prices above 0' : 'returns'} on four shared dates. Choose other dates.`,
    );
  }
  return returnsOn(history, columns, rows);
}

/** The returns that follow `from`, the last date of a fit. No asset is left out for what happened to it later. */
export function returnsAfter(history: History, columns: number[], window: DateWindow): DatedReturns {
  if (window.to < window.from)
    throw new Refusal(
      `The holding would end on ${window.to}, before the fit does. End the fit earlier, or hold for longer.`,
    );
  const rows = sharedRows(history, columns, window);
  if (rows.length < 3) {
    throw new Refusal(
      `After ${window.from} and up to ${window.to} the assets do not share two dates to hold them on. End the fit earlier, or hold for longer.`,
    );
  }
  return {
    ...returnsOn(history, columns, rows.slice(history.quantity === 'prices' ? 0 : 1)),
    from: window.from,
  };
}
