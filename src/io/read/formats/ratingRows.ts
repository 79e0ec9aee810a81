import { didNotHappen, isReturn, isWithdrawal } from '../../../core/data/kinds';
import { firstValues, genreList, priceReader, valuesNamed } from '../building/attributes';
import type { DataRow } from '../building/rowStore';
import { attributeColumns, type Columns } from '../columns';
import {
  columnsOf,
  dayZero,
  distinct,
  holdsLikeOrDislike,
  likeOrDislike,
  positionalColumns,
  timeParts,
} from '../doubts/evidence';
import type { ReadOptions } from '../options';
import { timeReader } from '../tables/dates';
import { idReader, isBlank, numberReader } from '../tables/numbers';
import { sampleColumn, type Table } from '../tables/table';
import { eachRecord, lacksId, noNumber, unfit, type Format, type Reading, type Sink } from './format';

/** The roles that a row of ratings or events can have. It has one value at most, and a title can stand for its item. */
export function ratingColumns(columns: Columns): Columns {
  const { user, title, item = title, rating, count, quantity, time, kind, genres, category, price } = columns;
  const value = rating !== undefined ? { rating } : count !== undefined ? { count } : { quantity };
  return {
    user,
    item,
    ...value,
    time,
    kind,
    status: rating === undefined ? columns.status : undefined,
    title,
    genres,
    category,
    price,
  };
}

/** A row for each rating or event, with columns that the header or the user names. RecBole's files are of this kind. */
export const namedRatings: Format = (table, options) => {
  const columns = ratingColumns(columnsOf(table, options));
  return columns.user === undefined || columns.item === undefined
    ? undefined
    : reading(table, columns, options);
};

/** The same with no known headings. */
export const positionalRatings: Format = (table, options) => {
  const columns = options.columns ? undefined : positionalColumns(table);
  return columns && reading(table, columns, options, true);
};

/** Reads the time of a row, which begins in the column `at`. */
export function rowTimes(
  table: Table,
  at: number | undefined,
  options: ReadOptions,
): (cells: string[]) => number | undefined {
  if (at === undefined) return () => undefined;
  const { date, clock } = timeParts(table, at);
  const textOf = (cells: string[]) => {
    if (date.length + clock.length === 1) return cells[at];
    const [day, time] = [date, clock].map((parts) =>
      parts.map((part) => cells[part]?.replace(dayZero, '').padStart(2, '0')),
    );
    return `${day.join('-').replace(/[T ]00:00.*/, '')} ${time.join(':').replace(/^\d\d$/, '$&:00')}`.trim();
  };
  const read = timeReader(
    table.sample.map((cells) => textOf(cells) ?? ''),
    options.dates,
  );
  return (cells) => read(textOf(cells));
}

/** Reads a row's status. An order of several lines may have it on the first alone. */
function rowStatus({ user = 0, time = user, status }: Columns): (cells: string[]) => string {
  let first: string[] = [];
  return (cells) => {
    if (status === undefined) return '';
    if (cells[status] || cells[user] !== first[user] || cells[time] !== first[time]) first = cells;
    return first[status].toLowerCase();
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
  const { user = 0, item = 1, rating, count, quantity, kind, price } = columns;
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
    const timeOf = rowTimes(table, columns.time, options);
    const statusOf = rowStatus(columns);
    const keepsCancelled = options.keep?.includes('cancelled');
    const priceOf = price === undefined ? undefined : priceReader(sampleColumn(table, price));
    const label = rowLabels(table, columns, attributes, sink);
    const worded = rating !== undefined && holdsLikeOrDislike(table, rating);
    if (worded) {
      const words = distinct(table, rating)
        .filter((word) => likeOrDislike(word) !== undefined)
        .map((word) => `"${word}" as ${likeOrDislike(word)}`);
      sink.note(`The ratings are words, and are read as numbers: ${words.sort().join(', ')}.`);
    }
    if (at === undefined && kind === undefined) sink.note('No column holds ratings, so every row is a like.');
    // A word that is not known to cancel an order, as in another language, must not pass unseen.
    const statuses =
      columns.status === undefined
        ? []
        : distinct(table, columns.status).filter((one) => !didNotHappen(one.toLowerCase()));
    if (statuses.length > 1)
      sink.note(
        `These statuses count as having happened: "${statuses.sort().slice(0, 12).join('", "')}". --where picks one.`,
      );
    if (bought && kind === undefined) sink.note('Each row is one purchase, whatever its quantity.');
    return eachRecord(table, sink, (cells, line) => {
      if (lacksId(cells, line, sink, user, item)) return;
      const status = statusOf(cells);
      if (status && didNotHappen(status) && !keepsCancelled)
        return sink.skip(line, `the status is "${status}"`, columns.status, 'cancelled');
      const takeBack = (value: number) =>
        sink.takeBack({ user: userOf(cells[user]), item: itemOf(cells[item]), value, time: timeOf(cells) });
      let event = bought ? 'purchase' : undefined;
      if (kind !== undefined && holds !== 'ratings') {
        event = cells[kind].toLowerCase();
        if (isBlank(event)) return sink.skip(line, 'no kind of event', kind);
        if (isReturn(event)) takeBack(Math.abs((bought && number(cells[quantity])) || 1));
        if (isWithdrawal(event)) return sink.skip(line, `"${event}" is no sign of interest`, kind);
        if (didNotHappen(event) && !keepsCancelled)
          return sink.skip(line, `"${event}" did not happen`, kind, 'cancelled');
      }
      let value: number | undefined = 1;
      // In a log with kinds, only the purchases have a quantity.
      if (at !== undefined && !(bought && kind !== undefined && isBlank(cells[at]))) {
        value = worded ? likeOrDislike(cells[at]) : number(cells[at]);
        if (value === undefined)
          return sink.skip(line, noNumber(cells[at], bought ? 'quantity' : 'rating'), at);
        if (bought && value < 0) takeBack(-value);
        const fault =
          bought && value <= 0 ? `a quantity of ${value} is no purchase` : unfit(value, holds, options);
        if (fault) return sink.skip(line, fault, at);
        if (holds === 'likes' && !bought) value = 1;
      }
      const row = {
        user: userOf(cells[user]),
        item: itemOf(cells[item]),
        value,
        time: timeOf(cells),
        line,
        price: priceOf && parseFloat(priceOf(cells[price!])),
        kind: event,
      };
      label(cells, row);
      sink.add(row);
    });
  };
  const format = `A row for each ${bought || (kind !== undefined && holds !== 'ratings') ? 'event' : 'rating'}`;
  return { format, holds, columns, guessed, read };
}
