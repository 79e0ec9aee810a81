import { Chrono, configuration } from 'chrono-node/en';
import { parseNumber } from './numbers';
import { Unsettled } from '../doubts/question';

export type DateOrder = 'day-first' | 'month-first';

const yearLast = /^(?:[a-z]+,? )?(\d\d?)([-/.])(\d\d?)\2\d{2,4}/i;
const clock = /(?<=^|[T\s,]|\d{4}:)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])m\b)?/i;
/** 202401, 20240131, and on to the second. */
const compact = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(?:([0-3]\d)(?:[T ]?([0-2]\d)([0-5]\d)?([0-5]\d)?Z?)?)?$/;

export const isCompactDate = (text: string): boolean => compact.test(text);

/** Whether a column writes 31/01 or 01/31, if its cells show that. Dots always put the day first. */
export function dateOrder(cells: string[]): DateOrder | undefined {
  for (const cell of cells) {
    const [, first, mark, second] = yearLast.exec(cell) ?? [];
    if (Number(first) > 12 || mark === '.') return 'day-first';
    if (Number(second) > 12) return 'month-first';
  }
  return undefined;
}

const [monthFirst, dayFirst] = [false, true].map(
  (littleEndian) => new Chrono(configuration.createConfiguration(true, littleEndian)),
);

/** The start of the day that `text` names, in its zone. Nothing may follow but a remark on the zone, as JavaScript and Go add. */
function midnightOf(text: string, order = dateOrder([text])): number | undefined {
  // The commonest form is one that JavaScript itself defines.
  const iso = new Date(text);
  if (text.length === 10 && iso.toJSON()?.startsWith(text)) return iso.getTime() / 1000;
  const [, first, , second] = yearLast.exec(text) ?? [];
  if (!order && first && Number(first) !== Number(second)) {
    throw new Unsettled(
      'dates',
      `"${text.split(' 12:00')[0]}" may have the day or the month first. Choose the order, or write dates as 2024-01-31.`,
    );
  }
  const bare = text
    .replace(/ \(.*\)$| m=.*|\[.*\]$/, '')
    .replace(/^\d{4}[-/]\d\d$/, (month) => `${month}${month[4]}01`)
    // With the year last, the library knows no 29 February.
    .replace(/( 12:00:00.*) (\d{4})$/, ' $2$1')
    .replace(/\s+/g, ' ');
  const [found] = (order === 'day-first' ? dayFirst : monthFirst).parse(bare);
  if (found?.text !== bare || found.end || !found.start.isCertain('year')) return undefined;
  const [year, month, day, zone] = (['year', 'month', 'day', 'timezoneOffset'] as const).map((part) =>
    found.start.isCertain(part) ? found.start.get(part)! : 0,
  );
  return Date.UTC(year, month - 1, day || 1) / 1000 - 60 * zone;
}

const isoInUtc = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\dZ?$/;
const twoDigits = (text: string, at: number) => 10 * text.charCodeAt(at) + text.charCodeAt(at + 1) - 11 * 48;

/** A log has few days and many rows, so the library sees each day once, at noon, and the time of day is added. */
function dateReader(order?: DateOrder): (text: string) => number | undefined {
  const days = new Map<string, number>();
  const startOf = (day: string) => {
    if (!days.has(day)) days.set(day, (/\d\D+\d/.test(day) ? midnightOf(day, order) : undefined) ?? NaN);
    return days.get(day)!;
  };
  const read = (text: string) => {
    if (isoInUtc.test(text))
      return (
        startOf(text.slice(0, 10)) +
        (twoDigits(text, 11) * 60 + twoDigits(text, 14)) * 60 +
        twoDigits(text, 17)
      );
    const time = clock.exec(text);
    if (!time) return startOf(text);
    const [{ length }, hour, minute, second = '0', half] = time;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    const start = startOf(`${text.slice(0, time.index)}12:00:00${text.slice(time.index + length)}`);
    return start + (hours * 60 + Number(minute)) * 60 + Number(second.replace(',', '.'));
  };
  // The lines of an order share their time.
  let [last, time] = ['', NaN];
  return (text) => {
    if (text !== last) time = read((last = text));
    return Number.isNaN(time) ? undefined : time;
  };
}

/** Seconds since 1970 for a written date, or undefined. A time without a zone is taken as UTC. */
export const parseDate = (text: string, order?: DateOrder): number | undefined =>
  Number.isNaN(Number(text)) ? dateReader(order)(text) : undefined;

/** Seconds since 1970 for a spreadsheet's serial number, which counts days from the end of 1899. */
const fromSerialDate = (serial: number): number => Math.round((serial - 25_569) * 86_400);
const isSerial = (value: number) => value > 20_000 && value < 80_000;

/** Each value tells its own unit by its size, as exports that were joined mix seconds with milliseconds. */
const fromUnixTime = (value: number): number =>
  value / (value < 1e11 ? 1 : value < 1e14 ? 1e3 : value < 1e17 ? 1e6 : 1e9);

/** A parser for a column that begins with `cells`: written, compact or serial dates, or seconds to nanoseconds since 1970. */
export function timeReader(cells: string[], chosen?: DateOrder): (text: string) => number | undefined {
  const written = dateReader(chosen ?? dateOrder(cells));
  const numbers = cells.filter((cell) => (parseNumber(cell, '.') ?? 0) > 0);
  const nearlyAll = (test: (cell: string) => boolean) => numbers.filter(test).length > 0.9 * numbers.length;
  const serial = nearlyAll((cell) => isSerial(parseNumber(cell, '.')!));
  const packed = nearlyAll(isCompactDate);
  return (text) => {
    if (text[4] === '-') return written(text);
    const parts = (packed || text[8] === 'T') && compact.exec(text);
    if (parts) {
      const [, year, month, day = '01', hour = '00', minute = '00', second = '00'] = parts;
      return written(`${year}-${month}-${day} ${hour}:${minute}:${second}`);
    }
    const value = parseNumber(text, '.');
    if (value === undefined) return written(text);
    return serial && value < 1e6 ? fromSerialDate(value) : fromUnixTime(value);
  };
}
