import { Refusal } from '../../../core/refusal';
import { firstValues, genreList, priceReader, valuesNamed } from '../attributes';
import { attributeColumns, listedColumns, type ColumnRole, type Columns } from '../columns';
import { parseDate, timeReader } from '../dates';
import { isWithdrawal } from '../events';
import { idReader, isBlank, isNumeric, numberReader, parseNumber } from '../numbers';
import type { ReadOptions } from '../options';
import type { DataRow } from '../rowStore';
import { sampleColumn, type Table } from '../table';
import {
  columnsOf,
  eachRecord,
  lacksId,
  noNumber,
  unfit,
  type Format,
  type Reading,
  type Sink,
} from './format';

/** A row for each rating, with columns that the header or the user names. RecBole's files are of this kind. */
export const namedRatings: Format = (table, options) => {
  const { user, title, item = title, rating, count, quantity, ...others } = columnsOf(table, options);
  if (user === undefined || item === undefined) return undefined;
  const { time, kind, genres, category, price } = others;
  const value = rating !== undefined ? { rating } : count !== undefined ? { count } : { quantity };
  const columns: Columns = { user, item, ...value, time, kind, title, genres, category, price };
  if ((rating ?? count ?? quantity ?? kind) === undefined && !options.columns && !options.feedback) {
    // Reading these as likes would turn every one-star rating into a recommendation.
    const graded = (name: string, at: number) =>
      name &&
      !/id$/i.test(name) &&
      !Object.values(columns).includes(at) &&
      mostly(sampleColumn(table, at), isNumeric);
    const unknown = table.header?.find(graded);
    if (unknown) {
      throw new Refusal(
        `${table.source.path} has no column called "rating". If "${unknown}" holds ratings or counts, ` +
          'give it that role among the columns; otherwise read the file as likes.',
      );
    }
  }
  return reading(table, columns, options);
};

const isTime = (cell: string) =>
  Number(cell) > 1e8 || (parseDate(cell, 'day-first') ?? parseDate(cell, 'month-first')) !== undefined;

/** The same with no known headings: user, item, and then rating and time if they are there. */
export const positionalRatings: Format = (table, options) => {
  const filledWidths = table.sample.map((cells) => cells.findLastIndex(Boolean) + 1);
  const width = Math.min(table.width, Math.max(...filledWidths));
  if (options.columns || width < 2 || width > 4) return undefined;
  const named = columnsOf(table, options);
  const value = named.count !== undefined ? 'count' : named.quantity !== undefined ? 'quantity' : 'rating';
  const timeFirst = mostly(sampleColumn(table, 2), isTime);
  const roles: ColumnRole[] = timeFirst ? ['user', 'item', 'time', value] : ['user', 'item', value, 'time'];
  if (Object.entries(named).some(([role, at]) => roles[at] !== role)) return undefined;
  const columns = listedColumns(roles.slice(0, width));
  const at = columns[value];
  if (at !== undefined && !mostly(sampleColumn(table, at), isNumeric)) return undefined;

  const fourth =
    columns.time === 3 ? sampleColumn(table, 3).flatMap((cell) => parseNumber(cell, '.') ?? []) : [];
  if (new Set(fourth).size > 1 && fourth.every((number) => number <= 1)) {
    throw new Refusal(
      `${table.source.path} may hold ratings (user, item, rating, time) or comparisons ` +
        '(user, item1, item2, outcome). Name its columns.',
    );
  }
  return reading(table, columns, options, true);
};

function mostly(cells: string[], test: (cell: string) => boolean): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return filled.length > 0 && 2 * filled.filter(test).length >= filled.length;
}

/** Reads the time of a row. A row whose time cannot be read keeps its rating. */
export function rowTimes(table: Table, at: number | undefined, options: ReadOptions, sink: Sink) {
  if (at === undefined) return () => undefined;
  const read = timeReader(sampleColumn(table, at), options.dates);
  let noted = false;
  return (cells: string[], line: number) => {
    const time = read(cells[at]);
    if (time === undefined && !noted) {
      noted = true;
      sink.note(
        `Rows without a readable time count as the earliest; the first is line ${line} ("${cells[at].slice(0, 40)}").`,
      );
    }
    return time;
  };
}

/** Reads titles and attributes from the columns beside a row. */
function rowLabels(table: Table, columns: Columns, attributes: number[], { labels }: Sink) {
  const ofItem = (['title', 'genres', 'category', 'price'] as const).flatMap((name) => {
    const at = columns[name];
    if (at === undefined) return [];
    const clean =
      name === 'price' ? priceReader(sampleColumn(table, at)) : name === 'genres' ? genreList : undefined;
    return {
      at,
      set: firstValues(name === 'title' ? labels.titles : valuesNamed(labels.itemAttributes, name), clean),
    };
  });
  const ofUser = attributes.map((at) => ({
    at,
    set: firstValues(valuesNamed(labels.attributes, table.header?.[at] ?? `column ${at + 1}`)),
  }));
  return (cells: string[], { user, item, time }: DataRow) => {
    for (const { at, set } of ofItem) set(item, cells[at], time);
    for (const { at, set } of ofUser) set(user, cells[at], time);
  };
}

function reading(table: Table, columns: Columns, options: ReadOptions, guessed = false): Reading {
  const { user = 0, item = 1, rating, count, quantity, kind } = columns;
  const at = rating ?? count ?? quantity;
  const declared = rating !== undefined ? 'ratings' : count !== undefined ? 'counts' : 'likes';
  const holds = at === undefined ? 'likes' : (options.feedback ?? declared);
  const bought = quantity !== undefined && !options.feedback;
  const attributes = attributeColumns(table.header ?? [], options.columns);
  const read = (sink: Sink) => {
    const [userOf, itemOf] = [user, item].map((column) => idReader(sampleColumn(table, column)));
    const number = numberReader(
      at === undefined ? [] : sampleColumn(table, at),
      table.lines ? options.decimal : '.',
    );
    const timeOf = rowTimes(table, columns.time, options, sink);
    const label = rowLabels(table, columns, attributes, sink);
    if (guessed && table.header)
      sink.note(
        `The columns "${table.header.join(', ')}" are taken by position as ${Object.keys(columns).join(', ')}.`,
      );
    if (bought && kind === undefined) sink.note('Each row is one purchase, whatever its quantity.');
    return eachRecord(table, sink, (cells, line) => {
      if (lacksId(cells, line, sink, user, item)) return;
      let event = bought ? 'purchase' : undefined;
      if (kind !== undefined && holds !== 'ratings') {
        event = cells[kind].toLowerCase();
        if (isBlank(event)) return sink.skip(line, 'no kind of event', kind);
        if (isWithdrawal(event)) return sink.skip(line, `"${event}" is no sign of interest`, kind);
      }
      let value: number | undefined = 1;
      // In a log with kinds, only the purchases have a quantity.
      if (at !== undefined && !(bought && kind !== undefined && isBlank(cells[at]))) {
        value = number(cells[at]);
        if (value === undefined)
          return sink.skip(line, noNumber(cells[at], bought ? 'quantity' : 'rating'), at);
        const fault =
          bought && value <= 0 ? `a quantity of ${value} is no purchase` : unfit(value, holds, options);
        if (fault) return sink.skip(line, fault, at);
        if (holds === 'likes' && !bought) value = 1;
      }
      const row = {
        user: userOf(cells[user]),
        item: itemOf(cells[item]),
        value,
        time: timeOf(cells, line),
        kind: event,
      };
      label(cells, row);
      sink.add(row);
    });
  };
  const format = `A row for each ${bought || (kind !== undefined && holds !== 'ratings') ? 'event' : 'rating'}`;
  return { format, holds, columns, attributes, guessed, read };
}
