import { parseNumber } from './numbers';
import { Unsettled } from '../doubts/question';

export type DateOrder = 'day-first' | 'month-first';

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const date =
  /^(?:[a-z]+day,? |[a-z]{3}, )?(\d{1,4}|[a-z]{3,9})[-/. ]+(\d{1,2}|[a-z]{3,9})[-/., ]+(\d{1,4})(.*)$/i;
const clock =
  /^(?:[T, ]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
const dayAndClock = /^(.{10})[T ](\d\d):(\d\d):(\d\d(?:\.\d+)?)(?:Z| UTC)?$/;
const yearLast = /^(\d\d?)([-/.])(\d\d?)\2\d{2,4}/;

/** Whether a column writes 31/01 or 01/31, if its cells show that. Dots always put the day first. */
function dateOrder(cells: string[]): DateOrder | undefined {
  for (const cell of cells) {
    const [, first, mark, second] = yearLast.exec(cell) ?? [];
    if (Number(first) > 12 || mark === '.') return 'day-first';
    if (Number(second) > 12) return 'month-first';
  }
  return undefined;
}

function yearMonthDay(text: string, [a, b, c]: string[], order?: DateOrder): string[] {
  if (/^\d{4}/.test(a)) return [a, b, c];
  if (/^\D/.test(a)) return [c, a, b];
  if (/^\D/.test(b)) return [c, b, a];
  const known = order ?? dateOrder([text]);
  if (!known && Number(a) !== Number(b)) {
    throw new Unsettled(
      'dates',
      `"${text}" may have the day or the month first. Choose the order, or write dates as 2024-01-31.`,
    );
  }
  return known === 'day-first' ? [c, b, a] : [c, a, b];
}

/** Seconds since 1970 for a written date, or undefined. A time without a zone is taken as UTC. */
export function parseDate(text: string, order?: DateOrder): number | undefined {
  const parts = date.exec(text);
  const time = parts && clock.exec(parts[4]);
  if (!time) return undefined;
  const [yearText, monthText, day] = yearMonthDay(text, parts.slice(1), order);
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 69 ? 2000 : 1900);
  const month = /^\d/.test(monthText)
    ? Number(monthText) - 1
    : months.indexOf(monthText.slice(0, 3).toLowerCase());
  const midnight = new Date(Date.UTC(year, month, Number(day)));
  if (midnight.getUTCMonth() !== month) return undefined;
  const [, hour = '0', minute = '0', second = '0', half, zoneHours = '0', zoneMinutes = '0'] = time;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const zone = Number(zoneHours) * 60 + Number(zoneMinutes) * (zoneHours[0] === '-' ? -1 : 1);
  return (
    midnight.getTime() / 1000 + (hours * 60 + Number(minute) - zone) * 60 + Number(second.replace(',', '.'))
  );
}

/** Seconds since 1970 for a spreadsheet's serial number, which counts days from the end of 1899. */
const fromSerialDate = (serial: number): number => Math.round((serial - 25_569) * 86_400);

/** A parser for a column that begins with `cells`: dates, serial dates, or seconds to nanoseconds since 1970. */
export function timeReader(cells: string[], chosen?: DateOrder): (text: string) => number | undefined {
  const order = chosen ?? dateOrder(cells);
  const numbers = cells.map((cell) => parseNumber(cell, '.') ?? 0).filter((value) => value > 0);
  const serial = numbers.length > 0 && numbers.every((value) => value > 20_000 && value < 80_000);
  const largest = Math.max(1, ...numbers);
  const unit = [1, 1e3, 1e6].find((perSecond) => largest / perSecond < 1e11) ?? 1e9;
  const days = new Map<string, number>();
  const midnight = (text: string) => {
    const time = days.get(text) ?? parseDate(text, order);
    if (time !== undefined) days.set(text, time);
    return time;
  };
  return (text) => {
    // A log has few days and many rows, so each day is worked out once.
    const [, day, hour, minute, second] = (text[13] === ':' && dayAndClock.exec(text)) || [];
    const start = day ? midnight(day) : days.size ? days.get(text) : undefined;
    if (start !== undefined)
      return day ? start + (Number(hour) * 60 + Number(minute)) * 60 + Number(second) : start;
    const value = parseNumber(text, '.');
    if (value !== undefined) return serial ? fromSerialDate(value) : value / unit;
    return text.length <= 12 ? midnight(text) : parseDate(text, order);
  };
}
