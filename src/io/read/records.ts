import { cellText } from './cellText';
import type { Grid } from './grid';

export type Fields = Record<string, unknown>;
export type RecordVisitor = (record: Fields, line: number) => void;

/** Spark's `recommendations` is a list of records for each user; each of them makes a row. */
const spread = (record: Fields): Fields[] => {
  if (!Array.isArray(record.recommendations)) return [record];
  const { recommendations, ...rest } = record;
  return (recommendations as Fields[]).map((entry) => ({ ...rest, ...entry }));
};

/** Records with named fields as a grid. The columns are the fields that the `first` have, or else `declared`. */
export function recordGrid(
  first: Fields[],
  each: (visit: RecordVisitor, advance?: (bytes: number) => void) => Promise<void>,
  declared: string[] = [],
): Grid {
  const fields = [...new Set(first.flatMap(spread).flatMap(Object.keys))];
  const header = fields.length ? fields : declared;
  const rowsOf = (record: Fields) => spread(record).map((row) => header.map((name) => cellText(row[name])));
  const top = first.flatMap((record, at) => rowsOf(record).map((cells) => ({ cells, line: at + 1 })));
  return {
    headed: true,
    top: [{ cells: header, line: 0 }, ...top.slice(0, 1000)],
    each: (visit, advance) =>
      each((record, line) => rowsOf(record).forEach((cells) => visit(cells, line)), advance),
  };
}
