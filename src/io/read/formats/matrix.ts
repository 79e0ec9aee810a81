import { Refusal } from '../../../core/refusal';
import { namedColumns } from '../columns';
import { countsRows, isKey } from '../doubts/evidence';
import { idReader, isBlank, isNumeric, numberReader, parseNumber } from '../tables/numbers';
import { sampleColumn, type Table } from '../tables/table';
import { eachRecord, lacksId, noNumber, unfit, type Format, type Sink } from './format';
import { matrixCode, strayCode } from './missingCode';

/** Narrower tables without a user heading are more likely rows of ratings with extra columns. */
const LEAST_UNNAMED_WIDTH = 10;

const numbersOf = (cells: string[]) => cells.flatMap((cell) => (cell ? (parseNumber(cell, '.') ?? []) : []));

export const MATRIX_FORMAT = 'A row for each user';

/** Whether a table with no gaps has columns of unlike ranges, as ids, ratings and times are. */
export function mixesScales(table: Table): boolean {
  const columns = Array.from({ length: Math.min(table.width - 1, 50) }, (_, at) =>
    numbersOf(sampleColumn(table, at + 1)),
  );
  const values = columns.flat();
  const code = strayCode(values);
  const tops = columns.map((column) => Math.max(1, ...column.filter((value) => value !== code)));
  return (
    values.length === columns.length * table.sample.length &&
    values.filter((value) => value === 0).length < values.length / 2 &&
    new Set(values).size > 11 &&
    Math.max(...tops) > 3 * Math.min(...tops)
  );
}

/** A row for each user and a column for each item. The first column may hold ids or, as in Jester, a count. */
export const matrix: Format = (table, options) => {
  const { header, width } = table;
  const { user: named, ...otherRoles } = namedColumns(header ?? []);
  // In Parquet, pandas puts its index last.
  const lastIsIndex = table.headed && header?.at(-1) === '';
  const heading = named ?? (header && /^(id)?$/i.test(header[0]) ? 0 : lastIsIndex ? width - 1 : undefined);
  const sample = table.sample.slice(0, 200);
  const body = sample.flatMap((cells) => cells.filter((_, at) => at !== (heading ?? 0)));
  const filled = body.filter((cell) => !isBlank(cell));
  const values = numbersOf(filled);
  const wide = width >= (heading === undefined ? LEAST_UNNAMED_WIDTH : 4);
  const plausible = wide && !Object.keys(otherRoles).length && values.length > 0.75 * filled.length;
  // pandas heads a table of rows `,0,1,2` if its columns had no names.
  const inRows = () =>
    (heading !== undefined && !isKey(table, heading)) ||
    (/^,0,1,2(,3)?$/.test(String(header)) && mixesScales(table));
  if (options.layout !== 'matrix' && (!plausible || inRows())) return undefined;

  const missing = options.missing ?? (filled.length === body.length ? matrixCode(values) : undefined);
  const rated = (cells: string[]) => numbersOf(cells).filter((value) => value !== missing).length;
  const counts = !header && sample.every(([first, ...rest]) => Number(first) === rated(rest));
  const firsts = sample.map(([first]) => first);
  const user = heading ?? (!counts && areIds(firsts, values) ? 0 : undefined);
  const from = user === 0 || counts ? 1 : 0;
  const holds = options.feedback ?? 'ratings';

  const read = (sink: Sink) => {
    const items = Array.from({ length: width }, (_, at) => header?.[at] ?? String(at + 1 - from));
    for (const id of header ?? []) if (!isNumeric(id)) sink.labels.titles.set(id, id);
    if (user === undefined) {
      sink.note(
        `The first column holds ${counts ? 'a count' : 'ratings'}, not ids, so users are numbered by row.`,
      );
    }
    if (missing !== undefined) sink.note(`${missing} is read as "not rated".`);
    const number = numberReader(filled, table.lines ? options.decimal : '.');
    const userOf = idReader(sampleColumn(table, user ?? 0));
    const seen = new Set<string>();
    return eachRecord(table, sink, (cells, line) => {
      const id = user === undefined ? sink.nextUser() : userOf(cells[user]);
      if (user !== undefined && lacksId(cells, line, sink, user)) return;
      if (!options.layout && seen.size < 1e4 && seen.size === seen.add(id).size) {
        throw new Refusal(
          `user ${id} has a second row, so this is no user-by-item matrix. Name the columns.`,
        );
      }
      for (let at = from; at < width; at++) {
        if (at === user || !cells[at] || !items[at]) continue;
        const value = number(cells[at]);
        if (value === undefined) {
          if (!isBlank(cells[at])) sink.skip(line, noNumber(cells[at], 'rating'), at);
        } else if (value !== missing) {
          const fault = unfit(value, holds, options);
          if (fault) sink.skip(line, fault, at);
          else sink.add({ user: id, item: items[at], value });
        }
      }
    });
  };
  return { format: MATRIX_FORMAT, holds, columns: { user }, guessed: true, read };
};

/** Ids are all different, and they count the rows or leave the range of the ratings. */
function areIds(cells: string[], ratings: number[]): boolean {
  const [low, high] = [Math.min, Math.max].map((pick) => ratings.reduce((a, b) => pick(a, b), ratings[0]));
  const outside = cells.some((cell) => !isBlank(cell) && !(Number(cell) >= low && Number(cell) <= high));
  return cells.every(Boolean) && new Set(cells).size === cells.length && (countsRows(cells) || outside);
}
