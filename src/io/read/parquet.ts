import { parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf, Refusal } from '../../core/refusal';
import { cellText } from './cellText';
import { blobOf, type Source } from './sources';
import type { Grid, Row } from './table';

const BATCH_ROWS = 1 << 20;
const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !(value instanceof Date);

/**
 * Flattens a record. A list of numbers (Spark's `features`) spreads over columns, and a list of
 * records (Spark's `recommendations`) makes a row of each. `cell` picks the names or the values.
 */
function flatten(record: object, cell: (name: string, value: unknown) => string): string[][] {
  let rows: string[][] = [[]];
  for (const [name, value] of Object.entries(record)) {
    if (!Array.isArray(value)) for (const row of rows) row.push(cell(name, value));
    else if (value.length && !isRecord(value[0])) {
      rows = rows.map((row) => row.concat(value.map((entry, at) => cell(`${name} ${at + 1}`, entry))));
    } else
      rows = rows.flatMap((row) =>
        value.flatMap((entry) => flatten(entry, cell)).map((end) => row.concat(end)),
      );
  }
  return rows;
}

export async function parquetGrid(source: Source): Promise<Grid> {
  const blob = await blobOf(source);
  const file = {
    byteLength: blob.size,
    slice: (from: number, to?: number) => blob.slice(from, to).arrayBuffer(),
  };
  const damaged = (error: unknown) => {
    throw new Refusal(`${source.path} is cut off, or is no Parquet file (${messageOf(error)}).`);
  };
  const metadata = await parquetMetadataAsync(file).catch(damaged);
  const total = Number(metadata.num_rows);
  const read = (rowStart: number, rowEnd: number) =>
    parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }).catch(damaged);
  const values = (record: object) => flatten(record, (_, value) => cellText(value));

  const first = await read(0, Math.min(total, 1000));
  const header =
    first.map((record) => flatten(record, (name) => name)[0]).find(Boolean) ??
    parquetSchema(metadata).children.map(({ element }) => element.name);
  const top: Row[] = first.flatMap((record, at) => values(record).map((cells) => ({ cells, line: at + 1 })));
  return {
    headed: true,
    top: [{ cells: header, line: 0 }, ...top.slice(0, 1000)],
    async each(visit, advance) {
      let line = 0;
      for (const group of metadata.row_groups) {
        const end = line + Number(group.num_rows);
        while (line < end) {
          const records = await read(line, Math.min(end, line + BATCH_ROWS));
          for (const record of records) {
            line++;
            for (const cells of values(record)) visit(cells, line);
          }
          if (!records.length) damaged('rows are missing');
          advance?.((source.size * records.length) / total);
        }
      }
    },
  };
}
