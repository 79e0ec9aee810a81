import { greatest } from 'd3';
import type { History, Reading, Series } from '../../core/market/market';
import { Refusal } from '../../core/refusal';
import { parseDate, timeReader } from '../read/dates';
import { decimalMark, isBlank, isNumeric, parseNumber } from '../read/numbers';
import type { Row } from '../read/table';
import { checkAssetCount } from './assetCount';

/** Finance also writes dates as 20240131, 2024-01, 202401 and 2024. A time of day is dropped, so no zone moves the date. */
function spelledOut(text: string): string {
  const [, year, month = '12', day = '01'] = /^((?:18|19|20)\d\d)(?:[-/]?([01]\d)(\d\d)?)?$/.exec(text) ?? [];
  return year ? `${year}-${month}-${day}` : text.replace(/[T ]\d\d?:\d\d.*/, '');
}

const dateHeading = /^(date|datum|time|timestamp|day|week|month|period)$/i;
const rowNumberHeading = /^(|#|no\.?|id|index|row|unnamed.*)$/i;

/** Under a heading such as “Date”, a spreadsheet's serial numbers and Unix times are dates too. */
const isDate = (text = '', heading = '') =>
  parseDate(spelledOut(text), 'day-first') !== undefined ||
  parseDate(text, 'month-first') !== undefined ||
  (dateHeading.test(heading) && /^\d{5,}(\.\d+)?$/.test(text));

/** Drops currency and percent signs, and reads an accountant's (0.1) as −0.1. */
const bare = (text: string) => text.replace(/\s*[%$€£¥]\s*/g, '').replace(/^\((.+)\)$/, '-$1');

/** Of the rows above the first date, the header has the most different cells: others hold a title or units. */
function findTable(rows: Row[]): { header: string[]; start: number; at: number } {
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
    return { header, start, at };
  }
  throw new Refusal('no dates were found. The first column must hold dates, such as 2024-01-31.');
}

/** Kenneth French's data library marks a missing return with these. */
const missingCodes = [-99.99, -999];

/** Prices are never negative, and a return written as a fraction is rarely as large as 0.25. */
function readingOf(series: Series[], percentSigns: boolean): Reading {
  if (percentSigns) return 'percent';
  let [count, negative, large] = [0, 0, 0];
  for (const { values } of series) {
    for (const value of values) {
      count += Number(value !== 0);
      negative += Number(value < 0);
      large += Number(Math.abs(value) > 0.25);
    }
  }
  return negative < 0.02 * count ? 'prices' : large > 0.4 * count ? 'percent' : 'returns';
}

/** A row for each date and a column for each asset, under a row of names. Rows may come in any order. */
export function readHistory(all: Row[]): History {
  const { header, start, at } = findTable(all);
  if (['open', 'high', 'low'].every((word) => header.some((name) => name.toLowerCase() === word)))
    throw new Refusal('it holds open, high and low prices. Give each asset one column of closing prices.');

  // A note below the table fills one cell, and has no date.
  const rows = all
    .slice(start)
    .filter(({ cells }) => cells.filter(Boolean).length > 1 || isDate(cells[at], header[at]));
  const readTime = timeReader(rows.map(({ cells }) => spelledOut(cells[at] ?? '')));
  const dated = rows
    .map(({ cells, line }) => {
      const time = isDate(cells[at], header[at]) ? readTime(spelledOut(cells[at])) : undefined;
      if (time === undefined) throw new Refusal(`line ${line} has “${cells[at]}” where a date belongs.`);
      if (cells.slice(header.length).some(Boolean))
        throw new Refusal(`line ${line} has more cells than there are names in the header.`);
      return { cells, line, date: new Date(1000 * time).toISOString().slice(0, 10) };
    })
    .sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));
  const repeat = dated.find(({ date }, k) => date === dated[k - 1]?.date);
  if (repeat) {
    throw new Refusal(
      `line ${repeat.line} repeats the date ${repeat.date}. Give each date one row, and each asset one column.`,
    );
  }

  const columns = header
    .map((name, column) => ({ name, column, texts: dated.map(({ cells }) => cells[column] ?? '') }))
    .filter(({ name, column }) => column > at || (column < at && !rowNumberHeading.test(name)))
    .filter(({ texts }) => texts.some((text) => isNumeric(bare(text))));
  checkAssetCount(columns.length);
  const mark = decimalMark(columns.flatMap(({ texts }) => texts.slice(-100).map(bare)));
  const series = columns.map(({ name, texts }) => {
    const [values, known] = [new Float64Array(texts.length), new Uint8Array(texts.length)];
    texts.forEach((text, row) => {
      if (isBlank(text)) return;
      const value = parseNumber(bare(text), mark);
      if (value === undefined)
        throw new Refusal(`line ${dated[row].line} has “${text}” under ${name}, which is not a number.`);
      if (!missingCodes.includes(value)) [values[row], known[row]] = [value, 1];
    });
    return { values, known };
  });
  const reading = readingOf(
    series,
    columns.some(({ texts }) => texts.some((text) => text.endsWith('%'))),
  );
  // Some programs fill the days before a listing with 0.
  if (reading === 'prices')
    for (const { values, known } of series) known.fill(0, 0, Math.max(0, values.findIndex(Boolean)));
  return {
    names: columns.map(({ name, column }) => name || `Column ${column + 1}`),
    dates: dated.map(({ date }) => date),
    series,
    reading,
  };
}
