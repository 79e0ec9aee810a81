import { parquetMetadataAsync, parquetReadObjects, parquetSchema, type FileMetaData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import * as v from 'valibot';
import { messageOf, Refusal } from '../../../core/refusal';
import { hexOf } from './cellText';
import type { Grid } from './grid';
import { recordGrid, type Fields } from './records';
import { blobOf, type FileSource } from '../files/sources';

const BATCH_ROWS = 1 << 20;

const rangeIndexSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    index_columns: v.strictTuple([
      v.object({ name: v.nullable(v.string()), start: v.number(), step: v.number() }),
    ]),
  }),
);

const pandasNotes = ({ key_value_metadata: entries }: FileMetaData) =>
  entries?.find(({ key }) => key === 'pandas')?.value;

/** pandas keeps an index of evenly spaced numbers in the metadata alone. One that only counts the rows says nothing. */
function rangeIndex(metadata: FileMetaData) {
  const { success, output } = v.safeParse(rangeIndexSchema, pandasNotes(metadata));
  const index = success ? output.index_columns[0] : undefined;
  return index && (index.name || index.start || index.step !== 1) ? index : undefined;
}

/** Databases export ids as DECIMAL(38, 0), which hyparquet would round to a float. Gives the columns it will now leave as bytes. */
function untypeWholeDecimals(metadata: FileMetaData): string[] {
  return parquetSchema(metadata).children.flatMap(({ element }) => {
    if (element.converted_type !== 'DECIMAL' || element.scale) return [];
    element.converted_type = element.logical_type = undefined;
    return element.name;
  });
}

export async function parquetGrid(source: FileSource): Promise<Grid> {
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
  const [index, decimals] = [rangeIndex(metadata), untypeWholeDecimals(metadata)];
  const read = async (rowStart: number, rowEnd: number): Promise<Fields[]> => {
    const records = await parquetReadObjects({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      utf8: false,
    }).catch(damaged);
    records.forEach((record, at) => {
      if (index) record[index.name ?? ''] ??= index.start + index.step * (rowStart + at);
      for (const name of decimals) {
        const bytes: unknown = record[name];
        if (bytes instanceof Uint8Array)
          record[name] = BigInt.asIntN(8 * bytes.length, BigInt(`0x0${hexOf(bytes)}`));
      }
    });
    return records;
  };

  const grid = recordGrid(
    await read(0, Math.min(total, 1000)),
    async (visit, advance) => {
      let line = 0;
      for (const group of metadata.row_groups) {
        const end = line + Number(group.num_rows);
        while (line < end) {
          const records = await read(line, Math.min(end, line + BATCH_ROWS));
          for (const record of records) visit(record, ++line);
          if (!records.length) damaged('rows are missing');
          advance?.((source.size * records.length) / total);
        }
      }
    },
    parquetSchema(metadata).children.map(({ element }) => element.name),
  );
  return { ...grid, zone: /"timezone": "([^"]+)"/.exec(pandasNotes(metadata) ?? '')?.[1] };
}
