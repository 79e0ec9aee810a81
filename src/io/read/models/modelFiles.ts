import { Refusal } from '../../../core/refusal';
import { namedColumns, plainHeading } from '../columns';
import type { InputFile } from '../files/inputFile';
import { parseNumber } from '../tables/numbers';
import { groupParts } from '../files/fileNames';
import { Unsettled } from '../doubts/question';
import { unpack, type FileSource } from '../files/sources';
import { openTable, type Table } from '../tables/table';

/** A table of a model's output, with the parts that continue it. */
export interface ModelFile {
  holds: 'user' | 'item' | 'lists';
  parts: FileSource[];
  /** The first part. */
  table: Table;
}

export const columnNamed = ({ header = [] }: Table, pattern: RegExp): number | undefined => {
  const at = header.findIndex((name) => pattern.test(plainHeading(name)));
  return at < 0 ? undefined : at;
};

/** A model's number must be there and fit a 32-bit float: a NaN would rank nothing. */
export function modelNumber(text: string | undefined, what: string): number {
  const value = parseNumber(text ?? '', '.');
  if (value !== undefined && Number.isFinite(Math.fround(value))) return value;
  throw new Refusal(
    `${what} is ${text ? `"${text.slice(0, 40)}"` : 'missing'}, which is not a finite number.`,
  );
}

function holdings(table: Table): ModelFile['holds'] {
  const { user, item } = namedColumns(table.header ?? []);
  if (user !== undefined && item !== undefined) return 'lists';
  if (user !== undefined || item !== undefined) return user === undefined ? 'item' : 'user';
  for (const name of table.source.path.toLowerCase().split(/[\\/]/).slice(-2).reverse()) {
    const [users, items] = [/user|^[up]\./.test(name), /item|movie|product|^[vq]\./.test(name)];
    if (users !== items) return users ? 'user' : 'item';
  }
  return 'lists';
}

/** First rows are decoded leniently, and a question must not show them garbled. Reading on is strict. */
async function checkEncoding(table: Table): Promise<void> {
  if (!table.lines?.some((line) => line.includes('\ufffd'))) return;
  await table
    .each(() => {})
    .catch((error: unknown) => {
      if (!(error instanceof Unsettled)) throw error;
      throw new Refusal(`${table.source.path} is not UTF-8 text, as a model must be. Save it as UTF-8.`);
    });
}

export async function* modelFiles(files: InputFile[]): AsyncGenerator<ModelFile> {
  const sources = (await unpack(files)).filter(
    ({ path, name, found }) =>
      !found || !(/[\\/]metadata[\\/][^\\/]*$/.test(path) || /^readme|\.(md|json|py|crc)$/.test(name)),
  );

  for (const parts of groupParts(sources)) {
    // Spark writes a part for every partition, even for one with no rows.
    let table = await openTable(parts[0]);
    while (!table.sample.length && parts.length > 1) {
      parts.shift();
      table = await openTable(parts[0]);
    }
    await checkEncoding(table);
    yield { holds: holdings(table), parts, table };
  }
}

/** Each part in turn, opened. */
export async function* tablesOf({ parts, table }: ModelFile): AsyncGenerator<Table> {
  yield table;
  for (const part of parts.slice(1)) yield await openTable(part);
}
