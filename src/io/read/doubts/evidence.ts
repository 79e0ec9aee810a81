import { greatest } from 'd3';
import { Refusal } from '../../../core/refusal';
import { listedColumns, namedColumns, namesTime, plainHeading, type Columns } from '../columns';
import { dateOrder, isCompactDate, parseDate, timeReader } from '../tables/dates';
import { isKnownKind } from '../../../core/data/kinds';
import { isBlank, isNumeric, parseNumber } from '../tables/numbers';
import type { ReadOptions } from '../options';
import { sampleColumn, type Table } from '../tables/table';

// What a table's first rows show about its columns. A heading gives a role only if the values bear it out.

/** More distinct values than this make a column one of ids or free text, not of groups. */
const FEW = 12;

const filled = (table: Table, at: number) => sampleColumn(table, at).filter((cell) => !isBlank(cell));
export const distinct = (table: Table, at: number): string[] => [...new Set(filled(table, at))];
export const headingOf = ({ header }: Table, at: number): string => plainHeading(header?.[at] ?? '');

function mostly(table: Table, at: number, test: (cell: string) => boolean, first?: number): boolean {
  const cells = filled(table, at).slice(0, first);
  return cells.length > 0 && 2 * cells.filter(test).length >= cells.length;
}

const isDate = (cell: string) => parseDate(cell, 'day-first') !== undefined;
/** Dates are slow to read, and a few cells tell. */
const holdsDates = (table: Table, at: number) => mostly(table, at, isDate, 20);
const holdsTimes = (table: Table, at: number) =>
  mostly(
    table,
    at,
    (cell) => Number(cell) > 1e8 || (cell.length >= 8 && isCompactDate(cell)) || isDate(cell),
    20,
  );
/** A workbook puts a time of day on its day 0. */
export const dayZero = /^(1899-12-3\d|1904-01-01)T/;
const holdsClocks = (table: Table, at: number) =>
  mostly(table, at, (cell) => /^\d\d?:\d\d/.test(cell.replace(dayZero, '')));
/** Seconds or milliseconds from 2001 to 2033, which few ids resemble. */
export const holdsUnixTimes = (table: Table, at: number): boolean =>
  mostly(table, at, (cell) => /^1\d{9}(\d{3})?$/.test(cell));
export const holdsNumbers = (table: Table, at: number): boolean => mostly(table, at, isNumeric);
export const holdsGroups = (table: Table, at: number): boolean => distinct(table, at).length <= FEW;

export const mayHoldIds = (table: Table, at: number): boolean =>
  !holdsDates(table, at) &&
  (headingOf(table, at).endsWith('id') ||
    !mostly(table, at, (cell) => !Number.isInteger(parseNumber(cell, '.') ?? 0)));

/** Nearly every row has a value of its own. */
export const isKey = (table: Table, at: number): boolean =>
  new Set(sampleColumn(table, at)).size >= 0.9 * table.sample.length;

export const countsRows = (cells: string[]): boolean =>
  cells.length > 2 && cells.every((cell, at) => Number(cell) === Number(cells[0]) + at);

/** 1 for a word such as "like" or "true", and 0 for its opposite. */
export const likeOrDislike = (cell: string): number | undefined =>
  /^(liked?|(thumbs?.?)?up|positive|recommended|true|yes|y)$/i.test(cell)
    ? 1
    : /^(disliked?|(thumbs?.?)?down|negative|not.recommended|false|no|n)$/i.test(cell)
      ? 0
      : undefined;

export const holdsLikeOrDislike = (table: Table, at: number): boolean =>
  mostly(table, at, (cell) => likeOrDislike(cell) !== undefined) &&
  !distinct(table, at).some(
    (cell) => likeOrDislike(cell) === undefined && !/like/i.test(cell) && isKnownKind(cell.toLowerCase()),
  );

/** Unlike true and false, which may say anything, these words say what they are about. */
const holdsLikes = (table: Table, at: number) =>
  holdsLikeOrDislike(table, at) &&
  distinct(table, at).some((cell) => /dislike|thumb|recommended/i.test(cell));

const holdsKinds = (table: Table, at: number) =>
  holdsGroups(table, at) && distinct(table, at).filter((cell) => isKnownKind(cell.toLowerCase())).length >= 2;

/** How many rows agree with an earlier one in the columns `by`, and how many of those differ from it in the column `at`. */
function changesWithin({ sample }: Table, by: number[], at: number) {
  const firsts = new Map<string, string>();
  let [repeats, changes] = [0, 0];
  for (const cells of sample) {
    const key = by.map((column) => cells[column]).join('\0');
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, cells[at] ?? '');
    else [repeats, changes] = [repeats + 1, changes + Number(first !== cells[at])];
  }
  return { repeats, changes };
}

export function variesWithin(table: Table, by: number[], at: number): boolean {
  const { repeats, changes } = changesWithin(table, by, at);
  return changes >= 3 && changes > repeats / 2;
}

/** Whether the column `at` describes what the column `by` names, and not the row. */
export function describes(table: Table, by: number | undefined, at: number): boolean {
  if (by === undefined) return false;
  const { repeats, changes } = changesWithin(table, [by], at);
  return repeats >= 5 && !changes;
}

/** The columns that hold something and have no role. One without a heading among those with is pandas's index. */
export const freeColumns = (table: Table, columns: Columns): number[] =>
  Array.from({ length: table.width }, (_, at) => at).filter(
    (at) =>
      !Object.values(columns).includes(at) &&
      table.sample.some((cells) => cells[at]) &&
      !(table.header?.[at] === '' && isKey(table, at)),
  );

/** The columns that make up the time which begins in the column `at`: a year's month and day, and a day's clock. */
export function timeParts(table: Table, at: number): { date: number[]; clock: number[] } {
  const headed = (...names: string[]) => {
    const places = names.map((name) => (table.header ?? []).map(plainHeading).indexOf(name));
    return places.slice(0, [...places, -1].indexOf(-1));
  };
  const date = headingOf(table, at) === 'year' ? headed('year', 'month', 'day') : [at];
  const isDay =
    date.length === 3 || (holdsDates(table, at) && !mostly(table, at, (cell) => /:(?!00)/.test(cell)));
  if (!isDay) return { date, clock: [] };
  const clock = freeColumns(table, {}).find(
    (one) =>
      (one === at + 1 || headingOf(table, one).endsWith('time')) &&
      !/dur|length|watch|play/.test(headingOf(table, one)) &&
      holdsClocks(table, one),
  );
  return { date, clock: clock === undefined ? headed('hour', 'minute', 'second') : [clock] };
}

/** Those that pass the test, if any do. */
const prefer = (places: number[], test: (at: number) => boolean) =>
  places.some(test) ? places.filter(test) : places;

/**
 * The free columns that could say when a row happened. One that is fixed for each user or item gives way, as does one
 * whose heading is unknown, and a day to a finer time of the same day.
 */
export function timeColumns(table: Table, columns: Columns): number[] {
  const isNamed = (at: number) => namesTime(headingOf(table, at));
  const all = freeColumns(table, columns).filter((at) => {
    const heading = headingOf(table, at);
    if (heading === 'year') return timeParts(table, at).date.length > 1;
    if (
      /release|publish|launch|birth|dob|sign|regist|join|since|expir|cancel/.test(heading) ||
      holdsClocks(table, at)
    )
      return false;
    return (
      isNamed(at) ||
      holdsDates(table, at) ||
      (/time|date|stamp|edat$|^(dt|ds|day)$/.test(heading) && holdsTimes(table, at))
    );
  });
  if (all.length < 2) return all;
  const dated = prefer(all, (at) => holdsTimes(table, at) || holdsDates(table, at));
  const ofRows = prefer(
    dated,
    (at) => !describes(table, columns.user, at) && !describes(table, columns.item, at),
  );
  const named = prefer(ofRows, isNamed);
  const times = named.map((at) =>
    sampleColumn(table, at).map(
      timeReader(sampleColumn(table, at), dateOrder(sampleColumn(table, at)) ?? 'day-first'),
    ),
  );
  const agree = times.every(
    (column) =>
      column.filter((time = NaN, row) => Math.abs(time - times[0][row]!) < 2 * 86_400).length >
      0.9 * column.length,
  );
  return agree ? [greatest(named, (at) => distinct(table, at).length)!] : named;
}

/** The free columns whose heading, such as `course_id`, names some thing other than the row itself. */
export const idColumns = (table: Table, columns: Columns): number[] =>
  freeColumns(table, columns).filter((at) =>
    /^(?!order|session|review|rating|invoice|transaction|event|row|line).+id$/.test(headingOf(table, at)),
  );

/** Each column's role: as the user gave them, or else by headings and values. Nothing is taken by its position. */
export function columnsOf(table: Table, { columns: given }: ReadOptions): Columns {
  if (given) {
    if (given.findLastIndex((role) => role !== '-') < table.width) return listedColumns(given);
    throw new Refusal(
      `${table.source.path} has ${table.width} columns, but ${given.length} roles were given.`,
    );
  }
  const { kind, title, ...columns }: Columns = namedColumns(table.header ?? []);
  const found: Columns = { ...columns, title };
  const free = () => freeColumns(table, found);
  if ((found.rating ?? found.count) === undefined) found.rating = free().find((at) => holdsLikes(table, at));
  const namesKinds =
    kind !== undefined &&
    kind !== found.rating &&
    distinct(table, kind).length <= 3 * FEW &&
    (!holdsNumbers(table, kind) || /type|kind/.test(headingOf(table, kind))) &&
    !(holdsLikeOrDislike(table, kind) && distinct(table, kind).some((cell) => likeOrDislike(cell) === 0));
  found.kind = namesKinds
    ? kind
    : found.rating === undefined
      ? free().find((at) => holdsKinds(table, at))
      : undefined;
  // In a file of customers, an address is no id; so it counts only here.
  found.user ??=
    found.item === undefined
      ? undefined
      : free().find((at) => /^(customer|user|buyer)?email$/.test(headingOf(table, at)));
  found.time = timeColumns(table, { ...found, time: undefined })[0] ?? found.time;
  if (title === undefined) return found;

  // A title stands for the item unless a column of ids tells more items apart, and may be a review's and not the item's.
  const finer = (at: number) =>
    !isKey(table, at) && distinct(table, at).length > distinct(table, title).length;
  found.item ??= idColumns(table, found).find((at) => finer(at) && variesWithin(table, [at], title));
  const reviewed =
    headingOf(table, title) === 'title' &&
    free().some((at) => /^(review)?(text|body)$/.test(headingOf(table, at)));
  if (found.item !== undefined && (reviewed || variesWithin(table, [found.item], title)))
    found.title = undefined;
  return found;
}

/** User, item, and then a value and a time, if no heading and no column's values speak against that order. */
export function positionalColumns(table: Table): Columns | undefined {
  const places = freeColumns(table, {});
  const time = places.find((at, k) => (k === 2 ? holdsTimes : holdsDates)(table, at));
  const [user, item, value, last] = places.filter((at) => at !== time);
  if (item === undefined || places.length > 4 || !mayHoldIds(table, user) || !mayHoldIds(table, item))
    return undefined;

  const named = namedColumns(table.header ?? []);
  const columns: Columns = { user, item };
  // A log that has its time before the item ends with anything but a rating.
  if (value !== undefined && !(time !== undefined && time < item && named.rating !== value)) {
    if (holdsNumbers(table, value) || holdsLikeOrDislike(table, value))
      columns[named.count === value ? 'count' : named.quantity === value ? 'quantity' : 'rating'] = value;
    else if (holdsKinds(table, value)) columns.kind = value;
    else return undefined;
  }
  columns.time = time ?? last;
  // Events, genres and categories can be the very things that are recommended.
  const fits = ([role, at]: [string, number]) =>
    columns[role as keyof Columns] === at || (at === item && ['kind', 'genres', 'category'].includes(role));
  return Object.entries(named).every(fits) ? columns : undefined;
}
