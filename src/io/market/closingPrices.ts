import { cross, greatest, pairs, range, sum } from 'd3';
import type { TimeSeries } from '../../core/market/market';
import { listed } from '../../core/numbers';
import { Refusal } from '../../core/refusal';

const field = String.raw`adj(?:usted)?[ ._]?close|adjusted|close|open|high|low|volume`;
const flatForms = [
  `^(?<field>${field})[ ._-]+(?<name>.+)$`,
  `^(?:(?<name>.+?)[ ._-]+)??(?<field>${field})$`,
].map((form) => new RegExp(form, 'i'));
const isField = (text: string) => new RegExp(`^(${field})$`, 'i').test(text);

/** For each column, which of a download's fields it holds, and for which ticker. */
type Headings = { field: string; name: string }[];

/** Every way to take the headings apart: two rows, pandas' `('Close', 'AAA')`, `Close_AAA` or `AAA.Close`. */
function waysToSplit(above: string[][], header: string[]): Headings[] {
  const tuples = header.map((text) => /^\('(.*)', '(.*)'\)$/.exec(text));
  const levels = tuples.some(Boolean) ? [1, 2].map((k) => tuples.map((parts) => parts?.[k] ?? '')) : above;
  const width = Math.max(...levels.map(({ length }) => length));
  // A merged cell names the empty ones after it too.
  const filled = levels.map((level) =>
    range(width).map((k) => level.slice(0, k + 1).findLast(Boolean) ?? ''),
  );
  const stacked = filled.flatMap((fields) =>
    filled
      .filter((names) => names !== fields)
      .map((names) => fields.map((text, k) => ({ field: text, name: names[k] }))),
  );
  const flat = flatForms.map((form) =>
    header.map((text) => {
      const { field = '', name = '' } = form.exec(text)?.groups ?? {};
      return { field, name };
    }),
  );
  return [...stacked, ...flat];
}

/**
 * A download has several fields for each ticker. This gives the ticker of each column that holds closing prices,
 * adjusted ones if there are any. Of any other table it gives nothing.
 */
export function closingPrices(
  above: string[][],
  header: string[],
  columns: number[],
): Map<number, string> | undefined {
  const found = waysToSplit(above, header).flatMap((headings) => {
    const fields = columns.filter((column) => isField(headings[column]?.field ?? ''));
    const closing = [/^adj/i, /^close/i]
      .map((kind) => fields.filter((column) => kind.test(headings[column].field)))
      .find(({ length }) => length);
    return closing && closing.length < fields.length && 2 * fields.length >= columns.length
      ? [new Map(closing.map((column) => [column, headings[column].name]))]
      : [];
  });
  const tickers = greatest(found, (names) => new Set(names.values()).size);
  if (tickers?.size === 1) {
    throw new Refusal(
      'it holds the prices of one asset. A market needs two or more, each with one column of closing prices.',
    );
  }
  return tickers;
}

/** Too few rows, and two assets might lie between two others by chance. */
const [leastRows, mostRows] = [10, 60];

/**
 * Refuses one asset's open, high, low and close, whatever their headings. They show in the numbers: two columns always
 * lie between two others, which are only a few days' moves apart.
 */
export function checkNoBars(names: string[], series: TimeSeries[]): void {
  const columns = series.map(({ values }) => values.subarray(-mostRows));
  if (columns[0].length < leastRows) return;
  for (const [high, low] of cross(columns, columns)) {
    const gap = sum(high, (price, t) => price - low[t]);
    if (gap <= 0 || gap > 5 * sum(pairs(low, (one, next) => Math.abs(next - one)))) continue;
    const within = names.filter((_, k) =>
      columns[k].every((price, t) => price >= low[t] && price <= high[t]),
    );
    if (within.length >= 4)
      throw new Refusal(
        `${listed(within)} are the open, high, low and close of one asset. A market needs two or more, each with one column of closing prices.`,
      );
  }
}
