import { cellText } from './cellText';
import type { Grid } from './grid';

export type Fields = Record<string, unknown>;
export type RecordVisitor = (record: Fields, line: number) => void;

const isRecords = (value: unknown): value is Fields[] =>
  Array.isArray(value) && value.every((entry) => typeof entry === 'object');

/** Spark's `recommendations` and LensKit's `items` are a list of records for each user; each of them makes a row. */
function spread(record: Fields): Fields[] {
  const { recommendations, items, ...rest } = record;
  if (isRecords(items)) return items.map((entry) => ({ ...rest, ...entry }));
  if (!isRecords(recommendations)) return [record];
  // What Spark calls a rating here is a predicted one.
  return recommendations.map((entry) => {
    const { rating, ...others } = entry ?? {};
    return { ...rest, ...others, ...(rating !== undefined && { prediction: rating }) };
  });
}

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
