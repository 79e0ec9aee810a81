import { Refusal } from '../../../core/refusal';
import { namedColumns, plainHeading } from '../columns';
import type { InputFile } from '../inputFile';
import { isNumeric, parseNumber } from '../numbers';
import { groupParts } from '../fileNames';
import { unpack, type Source } from '../sources';
import { openTable, sampleColumn, type Table } from '../table';

/** A table of a model's output, with the parts that continue it. */
export interface ModelFile {
  holds: 'user' | 'item' | 'lists';
  parts: Source[];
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

function holdings(table: Table): ModelFile['holds'] | undefined {
  const { user, item } = namedColumns(table.header ?? []);
  if (user !== undefined && item !== undefined) return 'lists';
  if (user !== undefined || item !== undefined) return user === undefined ? 'item' : 'user';
  for (const name of table.source.path.toLowerCase().split(/[\\/]/).slice(-2).reverse()) {
    const [users, items] = [/user|^[up]\./.test(name), /item|movie|product|^[vq]\./.test(name)];
    if (users !== items) return users ? 'user' : 'item';
  }
  return table.header ? undefined : 'lists';
}

export async function* modelFiles(files: InputFile[]): AsyncGenerator<ModelFile> {
  const sources = (await unpack(files)).filter(
    ({ path, name, found }) =>
      !found || !(/[\\/]metadata[\\/][^\\/]*$/.test(path) || /^readme|\.(md|json|py|crc)$/.test(name)),
  );

  for (const parts of groupParts(sources)) {
    const table = await openTable(parts[0]);
    const holds = holdings(table);
    if (!holds) {
      throw new Refusal(
        `${parts[0].path} is neither lists (columns user, item, and score or rank) nor factors ` +
          '(an id and then numbers, in a file or folder with "user" or "item" in its name).',
      );
    }
    yield { holds, parts, table };
  }
}

/** Whether dropped files are a model's output rather than a dataset, going by their first rows. */
export async function holdsModel(files: InputFile[]): Promise<boolean> {
  const computed = (cells: string[]) =>
    cells.filter((cell) => /\.\d{4}/.test(cell) && (isNumeric(cell) || cell[0] === '[')).length >
    cells.length / 2;
  const isOutput = ({ holds, table }: ModelFile) => {
    if (holds !== 'lists')
      return /factor|embedding|vector/i.test(table.source.path) || computed(table.sample[0]?.slice(-1) ?? []);
    if (columnNamed(table, /^(rank|mu|sigma|prediction)$/) !== undefined) return true;
    const { user = 0, rating = 2, time } = namedColumns(table.header ?? []);
    const users = sampleColumn(table, user);
    // Lists come in equally long runs of one user; people do not rate equally many items.
    const starts = [...users.keys()].filter((row) => users[row] !== users[row - 1]);
    const even = starts.length < users.length && starts.every((row, k) => row === k * (starts[1] ?? 0));
    return time === undefined && even && computed(sampleColumn(table, rating));
  };
  let any = false;
  try {
    for await (const file of modelFiles(files)) if (!(any = isOutput(file))) break;
    return any;
  } catch {
    return false;
  }
}

/** Each part in turn, opened. */
export async function* tablesOf({ parts, table }: ModelFile): AsyncGenerator<Table> {
  yield table;
  for (const part of parts.slice(1)) yield await openTable(part);
}
