import { Refusal } from '../../../core/refusal';
import type { Labels } from '../building/attributes';
import type { Columns } from '../columns';
import type { RowVisitor } from '../tables/grid';
import { idFault, isBlank } from '../tables/numbers';
import type { Dirt, ReadOptions } from '../options';
import type { DataRow } from '../building/rowStore';
import type { Table } from '../tables/table';

/** Where a format puts what it reads. */
export interface Sink {
  add(row: DataRow): void;
  /** A return of `value` units. */
  takeBack(row: DataRow): void;
  skip(line: number, reason: string, column?: number, dirt?: Dirt): void;
  labels: Labels;
  /** Something that was assumed and that the user should know. */
  note(text: string): void;
  /** An id for a user whom the file does not name. */
  nextUser(): string;
  /** Whether the user is in the sample that is kept. If not, their `rows` are counted and need not be made. */
  keeps(user: string, rows: number): boolean;
  advance: (bytes: number) => void;
}

/** One way to read a table. */
export interface Reading {
  format: string;
  holds: 'ratings' | 'counts' | 'likes' | 'pairs';
  columns: Columns;
  /** Nothing in the file confirms the reading: the columns were taken by position. */
  guessed?: boolean;
  read(sink: Sink): Promise<void>;
}

/** Gives nothing for a table of another format, and refuses one of its own that it cannot make sense of. */
export type Format = (table: Table, options: ReadOptions) => Reading | undefined;

/** Visits the rows that have the table's shape, and accounts for the others. */
export async function eachRecord(
  table: Table,
  sink: Pick<Sink, 'skip' | 'advance'>,
  visit: RowVisitor,
): Promise<void> {
  const { header, width } = table;
  if (!header) for (const { line } of table.above) sink.skip(line, 'above the table');
  // "Total" is somebody's name, and a short row lacks only empty cells, unless it is the last row.
  let held: { cells: string[]; line: number; fault: string } | undefined;
  const full = table.sample.slice(0, -1).every(({ length }) => length >= width);
  const take = (cells: string[], line: number) => {
    if (cells.length < width && !header) return sink.skip(line, `${cells.length} of ${width} cells`);
    while (cells.length < width) cells.push('');
    visit(cells, line);
  };
  await table.each((cells, line) => {
    if (held) take(held.cells, held.line);
    held = undefined;
    if (cells.length > width && cells.slice(width).some(Boolean)) {
      throw new Refusal(
        `there are ${cells.length} cells where the table has ${width}. ` +
          'A cell that holds the separator, such as a decimal comma, needs quotes.',
      );
    }
    if (header && cells[0] === header[0] && cells[1] === header[1])
      return sink.skip(line, 'the header again');
    if (/^(grand )?(totals?|sum|average|mean):?$/i.test(cells[0]))
      held = { cells, line, fault: 'a row of totals' };
    else if (cells.length < width && full && table.lines)
      held = { cells, line, fault: `the last line is cut short, at ${cells.length} of ${width} cells` };
    else take(cells, line);
  }, sink.advance);
  if (held) sink.skip(held.line, held.fault);
}

/** Skips a row unless the columns, the user's and then the items', all hold ids. */
export function lacksId(cells: string[], line: number, sink: Sink, ...columns: number[]): boolean {
  return columns.some((at, k) => {
    const fault = idFault(cells[at], k ? 'item' : 'user');
    if (fault) sink.skip(line, fault, at);
    return fault;
  });
}

/** Why a cell gave no number. */
export const noNumber = (text: string, what: string): string =>
  isBlank(text) ? `no ${what}${text && ` ("${text}")`}` : `"${text.slice(0, 40)}" is not a number`;

/** Why a value is no rating, if it is not. */
export function unfit(
  value: number,
  holds: Reading['holds'],
  { missing, scale }: ReadOptions,
): string | undefined {
  if (value === missing) return `${value} stands for "not rated"`;
  if (scale && (value < scale[0] || value > scale[1])) return `${value} is outside the scale`;
  if (holds !== 'ratings' && value <= 0) return `${value} is neither a count nor a like`;
  return Math.abs(value) > 1e30 ? `${value} is too large` : undefined;
}
