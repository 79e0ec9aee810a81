import { parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf, Refusal } from '../../core/refusal';
import { cellText } from './cellText';
import { blobOf, type Source } from './sources';
import type { Grid, Row } from './grid';

const BATCH_ROWS = 1 << 20;

type Fields = Record<string, unknown>;

/** Spark's `recommendations` is a list of records for each user; each of them makes a row. */
const spread = (record: Fields): Fields[] => {
  if (!Array.isArray(record.recommendations)) return [record];
  const { recommendations, ...rest } = record;
  return (recommendations as Fields[]).map((entry) => ({ ...rest, ...entry }));
};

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
  const values = (record: Fields) => spread(record).map((row) => Object.values(row).map(cellText));

  const first = await read(0, Math.min(total, 1000));
  const [example] = first.flatMap(spread);
  const header = example
    ? Object.keys(example)
    : parquetSchema(metadata).children.map(({ element }) => element.name);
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
