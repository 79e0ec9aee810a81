import { Refusal } from '../../../core/refusal';
import { namedColumns } from '../columns';
import { isBlank, isNumeric, numberReader, parseNumber } from '../numbers';
import { eachRecord, noNumber, unfit, type Format, type Sink } from './format';

/** Narrower tables without a user heading are more likely rows of ratings with extra columns. */
const LEAST_UNNAMED_WIDTH = 10;

/** A row for each user and a column for each item. The first column may hold ids or, as in Jester, a count. */
export const matrix: Format = (table, options) => {
  const { header, width } = table;
  const sample = table.sample.slice(0, 200);
  const body = sample.flatMap((cells) => cells.slice(1, 500));
  const filled = body.filter((cell) => !isBlank(cell));
  const named = namedColumns(header ?? []);
  const corner = header !== undefined && (header[0] === '' || named.user === 0);
  if (options.layout !== 'matrix') {
    const otherRoles = Object.keys(named).some((role) => role !== 'user');
    const numeric = filled.filter(isNumeric).length > 0.9 * filled.length;
    if (otherRoles || !numeric || width < (corner ? 4 : LEAST_UNNAMED_WIDTH)) return undefined;
  }

  const values = filled.map((cell) => parseNumber(cell, '.') ?? NaN);
  const missing = options.missing ?? (filled.length === body.length ? missingCode(values) : undefined);
  const rated = (cell: string) => !isBlank(cell) && parseNumber(cell, '.') !== missing;
  const firsts = sample.map((cells) => cells[0]);
  const counts = !header && sample.every((cells) => Number(cells[0]) === cells.slice(1).filter(rated).length);
  const distinct = new Set(firsts).size === firsts.length;
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), values[0]));
  const unlikeRatings = firsts.some(
    (cell, at) =>
      !isBlank(cell) &&
      (!(Number(cell) >= low && Number(cell) <= high) || (at > 4 && Number(cell) === at + 1)),
  );
  const ids = corner || (!counts && distinct && unlikeRatings);
  const from = ids || counts ? 1 : 0;
  const holds = options.feedback ?? 'ratings';

  const read = (sink: Sink) => {
    const items = Array.from({ length: width }, (_, at) => header?.[at] ?? String(at + 1 - from));
    if (header) items.forEach((id) => isNumeric(id) || sink.title(id, id));
    if (counts) sink.note('The first column counts the ratings in its row, so users are numbered by row.');
    if (missing !== undefined) sink.note(`${missing} is read as "not rated".`);
    const number = numberReader(filled, table.lines ? options.decimal : '.');
    const seen = new Set<string>();
    return eachRecord(table, sink, (cells, line) => {
      const user = ids ? cells[0] : sink.nextUser();
      if (!user) return sink.skip(line, 'no user', 0);
      if (ids && seen.size === seen.add(user).size && !options.layout) {
        throw new Refusal(
          `user ${user} has a second row, so this is no user-by-item matrix. Name the columns.`,
        );
      }
      for (let at = from; at < width; at++) {
        if (!cells[at] || !items[at]) continue;
        const value = number(cells[at]);
        if (value === undefined ? isBlank(cells[at]) : value === missing) continue;
        const fault = value === undefined ? noNumber(cells[at], 'rating') : unfit(value, holds, options);
        if (fault) sink.skip(line, fault, at);
        else sink.add({ user, item: items[at], value: value! });
      }
    });
  };
  return { format: 'A row for each user', holds, columns: ids ? { user: 0 } : {}, guessed: true, read };
};

/** In a matrix with no empty cell: a customary code that lies apart from the other values, or 0 below them all. */
function missingCode(values: number[]): number | undefined {
  const present = new Set(values);
  const others = (code: number) => [...present].filter((value) => value !== code && !Number.isNaN(value));
  const apart = (code: number) => others(code).every((value) => Math.abs(value) < Math.abs(code) / 4);
  const below = (code: number) => others(code).every((value) => value > code && value >= 0);
  return (
    [99, 999, -99, -999].find((code) => present.has(code) && apart(code)) ??
    [-1, 0].find((code) => present.has(code) && below(code))
  );
}
