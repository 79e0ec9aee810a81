import { Refusal } from '../../core/refusal';
import { namedColumns } from './columns';
import type { InputFile } from './files/inputFile';
import { unpack } from './files/sources';
import { idReader } from './tables/numbers';
import { openTable, readRows } from './tables/table';

/** The ids in a file of items: those under a heading that names items, or else its first column, or its only line. */
export async function readItemList(file: InputFile): Promise<string[]> {
  // An id may hold spaces, so they separate nothing here.
  const { separator } = await openTable((await unpack([file]))[0]);
  const rows = (await readRows(file, separator === ' ' ? { separator: ',' } : {})).map(({ cells }) => cells);
  const columns = rows
    .slice(0, 5)
    .map((cells) => namedColumns(cells).item ?? cells.findIndex((cell) => /^id$/i.test(cell)));
  const header = columns.findIndex((at) => at >= 0);
  const cells =
    header < 0 && rows.length === 1
      ? rows[0]
      : rows.slice(header + 1).map((row) => row[columns[header] ?? 0] ?? '');
  if (!cells.some(Boolean)) throw new Refusal(`${file.path} names no item.`);
  return cells.filter(Boolean).map(idReader(cells));
}
