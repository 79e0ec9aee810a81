import { median, pairs } from 'd3';
import { Refusal } from '../../core/refusal';
import { parseDate, timeReader, type DateOrder } from '../read/tables/dates';

/** Finance also writes dates as 20240131, 2024-01, 202401, 2024 and Jan-24. A time of day is dropped, so no zone moves the date. */
function spelledOut(text: string): string {
  const [, year, month = '12', day = '01'] = /^((?:18|19|20)\d\d)(?:[-/]?([01]\d)(\d\d)?)?$/.exec(text) ?? [];
  if (year) return `${year}-${month}-${day}`;
  return text.replace(/^([a-z]{3,9})[-/. ]+(\d\d|\d{4})$/i, '1 $1 $2').replace(/[T ]\d\d?:\d\d.*/, '');
}

export const dateHeading = /^(date|datum|time|timestamp|day|week|month|period)$/i;

/** Under a heading such as “Date”, a spreadsheet's serial numbers and Unix times are dates too. */
export const isDate = (text = '', heading = ''): boolean =>
  parseDate(spelledOut(text), 'day-first') !== undefined ||
  parseDate(text, 'month-first') !== undefined ||
  (dateHeading.test(heading) && /^\d{5,}(\.\d+)?$/.test(text));

/** The longest gap between dates, as a multiple of the usual one. */
function unevenness(texts: string[], order: DateOrder): number {
  const times = texts.map((text) => parseDate(text, order) ?? 0).sort((a, b) => a - b);
  const gaps = pairs(times, (one, next) => next - one);
  return Math.max(...gaps) / (median(gaps) ?? 0);
}

/** If no part of any date passes 12, as on the first of each month, the order is the one that spaces them evenly. */
function orderOf(texts: string[]): DateOrder | undefined {
  const twoWays = texts.map((text) => /^(0?\d|1[0-2])([-/])(0?\d|1[0-2])\2\d+$/.exec(text));
  const doubtful = twoWays.find((parts) => parts && Number(parts[1]) !== Number(parts[3]));
  if (!doubtful || twoWays.includes(null)) return undefined;
  const even = (['day-first', 'month-first'] as const).filter((order) => unevenness(texts, order) < 4);
  if (even.length === 1) return even[0];
  throw new Refusal(`“${doubtful[0]}” may have the day or the month first. Write the dates as 2024-01-31.`);
}

/** Each cell's date, as 2024-01-31. If the file names a time `zone`, its times are in UTC and its dates are that zone's. */
export function readDates(cells: string[], zone?: string): (string | undefined)[] {
  const texts = cells.map(spelledOut);
  const readTime = timeReader(texts, orderOf(texts));
  // Not every engine takes an offset such as +09:00 for a zone.
  const offset = -Date.parse(`1970-01-01T00:00${zone}`) || 0;
  const local = zone && new Intl.DateTimeFormat('sv', { timeZone: /^[+-]/.test(zone) ? 'UTC' : zone });
  return texts.map((text, k) => {
    if (local && cells[k].endsWith('Z')) return local.format(Date.parse(cells[k]) + offset);
    const time = readTime(text);
    return time === undefined ? undefined : new Date(1000 * time).toISOString().slice(0, 10);
  });
}
