import { group, pairs } from 'd3';
import { Refusal } from '../../core/refusal';
import { checkAssetCount } from './assetCount';

export interface DatedRow {
  cells: string[];
  line: number;
  date: string;
  /** The date as the file has it. */
  written: string;
}

/** A column of numbers under its heading, with a cell for each row. */
export interface NumberColumn {
  name: string;
  column: number;
  texts: string[];
}

const valueHeadings = [/^adj/i, /close/i, /^(price|ret(urn)?)s?$/i];

/** A table with a row for each date and asset, as one with a column for each asset. `key` is the column of their names. */
export function widen(
  rows: DatedRow[],
  key: number,
  numeric: NumberColumn[],
): { rows: DatedRow[]; columns: NumberColumn[] } {
  const value =
    numeric.length === 1
      ? numeric[0]
      : valueHeadings.flatMap((heading) => numeric.filter(({ name }) => heading.test(name))).at(0);
  if (!value)
    throw new Refusal(
      'it has a row for each date and asset, but no column is headed “close”, “price” or “return”.',
    );
  const firsts = [...group(rows, ({ date }) => date).values()].map(([first]) => first);
  const assets = group(rows, ({ cells }) => cells[key]);
  checkAssetCount(assets.size);
  const columns = [...assets].map(([name, own], column) => {
    checkNoRepeats(own);
    const texts = new Map(own.map(({ date, cells }) => [date, cells[value.column]]));
    return { name, column, texts: firsts.map(({ date }) => texts.get(date) ?? '') };
  });
  return { rows: firsts, columns };
}

/** Of rows in the order of their dates. */
export function checkNoRepeats(rows: DatedRow[]): void {
  const repeat = pairs(rows).find(([one, next]) => one.date === next.date);
  if (!repeat) return;
  const [one, { line, date, written }] = repeat;
  throw new Refusal(
    one.written === written
      ? `line ${line} repeats the date ${date}. Give each date one row, and each asset one column.`
      : `its prices are within a day, as at ${one.written} and ${written}. A market needs one for each day, such as the last.`,
  );
}
