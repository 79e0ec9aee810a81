import { greatest, pairs, sum } from 'd3';
import type { History, Quantity, TimeSeries } from '../../core/market/market';
import { counted } from '../../core/numbers';
import { Refusal } from '../../core/refusal';
import { decimalMark, isBlank, isNumeric, parseNumber } from '../read/tables/numbers';
import type { GridRow } from '../read/tables/table';
import { checkAssetCount } from './assetCount';
import { checkNoBars, closingPrices } from './closingPrices';
import { dateHeading, isDate, readDates } from './dates';
import { checkNoRepeats, widen } from './longTable';

const rowNumberHeading = /^(|#|no\.?|id|index|row|unnamed.*)$/i;

/** Drops currency and percent signs, and reads an accountant's (0.1) as −0.1. */
const bare = (text: string) => text.replace(/\s*[%$€£¥]\s*/g, '').replace(/^\((.+)\)$/, '-$1');

/** Of the rows above the first date, the header has the most different cells: others hold a title or units. */
function findTable(rows: GridRow[]): { above: string[][]; header: string[]; start: number; at: number } {
  for (const [start, { cells }] of rows.slice(0, 50).entries()) {
    const above = rows.slice(0, start).map((row) => row.cells);
    const header = greatest(above, (names) => new Set(names.filter(Boolean)).size);
    const places = [header?.findIndex((name) => dateHeading.test(name)) ?? -1, 0, 1];
    const at = places.find(
      (place) => cells.filter(Boolean).length > 1 && isDate(cells[place], header?.[place]),
    );
    // A title may hold a date too.
    if (at === undefined || !cells.some((cell, place) => place !== at && isNumeric(bare(cell)))) continue;
    if (!header) throw new Refusal('the first row must name the assets.');
    // R leaves the column of row names without a heading.
    const short = at === 0 && cells.findLastIndex(Boolean) === header.length && !dateHeading.test(header[0]);
    return { above, header: short ? ['', ...header] : header, start, at };
  }
  throw new Refusal('no dates were found. The first column must hold dates, such as 2024-01-31.');
}

/** Kenneth French's data library marks a missing return with these. */
const missingCodes = [-99.99, -999];

/** A price stays near the one before it, and a return does not. */
const isSmooth = (values: Float64Array) =>
  sum(pairs(values, (one, next) => Math.abs(next - one))) < 0.3 * sum(values, Math.abs);

/** Prices are smooth, or hardly ever negative. A return written as a fraction is never below −1, and rarely as large as 0.25. */
function quantityOf(series: TimeSeries[], percentSigns: boolean): Quantity {
  if (percentSigns) return 'percent';
  const columns = series.map(({ values }) => values.filter(Boolean));
  const share = (test: (value: number) => boolean) =>
    sum(columns, (values) => values.filter(test).length) / sum(columns, ({ length }) => length);
  if (share((value) => value < 0) < 0.02 || columns.filter(isSmooth).length > columns.length / 2)
    return 'prices';
  return share((value) => value < -1) > 0 || share((value) => Math.abs(value) > 0.25) > 0.4
    ? 'percent'
    : 'returns';
}

/**
 * A row for each date and a column for each asset, under a row of names. Rows may come in any order. The `notes`
 * say what was left out.
 */
export function readHistory(all: GridRow[], zone?: string): { market: History; notes: string[] } {
  const { above, header, start, at } = findTable(all);
  const notes: string[] = [];
  const isDated = ({ cells }: GridRow) => isDate(cells[at], header[at]);
  // A note below the table fills one cell, and has no date.
  const rows = all.slice(start).filter((row) => row.cells.filter(Boolean).length > 1 || isDated(row));
  const isHeader = (row: GridRow) => !row.cells.some((cell) => isNumeric(bare(cell))) && !isDated(row);
  const end = rows.findIndex(isHeader);
  const rest = end < 0 ? [] : rows.splice(end);
  if (rest.some(isDated))
    notes.push(`Only the first table was read; another starts on line ${rest[0].line}.`);

  const dates = readDates(
    rows.map(({ cells }) => cells[at] ?? ''),
    zone,
  );
  const dated = rows
    .map((row, k) => {
      const { cells, line } = row;
      const date = isDated(row) && dates[k];
      if (!date) throw new Refusal(`line ${line} has “${cells[at]}” where a date belongs.`);
      if (cells.slice(header.length).some(Boolean))
        throw new Refusal(`line ${line} has more cells than there are names in the header.`);
      return { cells, line, date, written: cells[at] };
    })
    .sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));

  const numeric = header
    .map((name, column) => ({ name, column, texts: dated.map(({ cells }) => cells[column] ?? '') }))
    .filter(({ name, column }) => column > at || (column < at && !rowNumberHeading.test(name)))
    .filter(({ texts }) => texts.some((text) => isNumeric(bare(text))));
  const repeated = dated.some(({ date }, k) => date === dated[k - 1]?.date);
  const key = header.findIndex(
    (_, column) =>
      column !== at &&
      dated.every(({ cells }) => cells[column] && !isNumeric(bare(cells[column]))) &&
      dated.some(({ cells }) => cells[column] !== dated[0].cells[column]),
  );
  const long = repeated && key >= 0 ? widen(dated, key, numeric) : undefined;
  if (!long) checkNoRepeats(dated);
  const tickers = long
    ? undefined
    : closingPrices(
        above,
        header,
        numeric.map(({ column }) => column),
      );
  if (tickers) notes.push('Only the closing prices were read, adjusted ones if the file has them.');
  const columns = (long?.columns ?? numeric)
    .filter(({ column }) => tickers?.has(column) ?? true)
    .map((one) => ({ ...one, name: tickers?.get(one.column) ?? one.name }));
  checkAssetCount(columns.length);
  const days = long?.rows ?? dated;
  const mark = decimalMark(columns.flatMap(({ texts }) => texts.slice(-100).map(bare)));
  const series = columns.map(({ name, texts }) => {
    const [values, known] = [new Float64Array(texts.length), new Uint8Array(texts.length)];
    texts.forEach((text, row) => {
      if (isBlank(text)) return;
      const value = parseNumber(bare(text), mark);
      if (value === undefined)
        throw new Refusal(
          `${long ? days[row].date : `line ${days[row].line}`} has “${text}” under ${name}, which is not a number.`,
        );
      if (!missingCodes.includes(value)) [values[row], known[row]] = [value, 1];
    });
    return { values, known };
  });
  const quantity = quantityOf(
    series,
    columns.some(({ texts }) => texts.some((text) => text.endsWith('%'))),
  );
  const names = columns.map(({ name, column }) => name || `Column ${column + 1}`);
  if (quantity === 'prices') {
    checkNoBars(names, series);
    series.forEach(({ values, known }, k) => {
      // Some programs fill the days before a listing with 0.
      known.fill(0, 0, Math.max(0, values.findIndex(Boolean)));
      const below = days.filter((_, row) => values[row] < 0);
      if (below.length)
        notes.push(
          `${names[k]} has ${counted(below.length, 'price')} below 0, the first on ${below[0].date}. Such a price gives no return, and counts as a gap.`,
        );
    });
  }
  return { market: { names, dates: days.map(({ date }) => date), series, quantity }, notes };
}
