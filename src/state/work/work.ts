import { create } from 'zustand';
import { onRows, readAll, write } from '../formats/database';
import {
  keyIn,
  lastUsedPlace,
  parseKey,
  workPrefix,
  workRows,
  type Kind,
  type RecordPlace,
  type StoredRow,
} from '../formats/databaseFormat';

export type Fields = Record<string, unknown>;
/** By id. A record keeps its identity until one of its fields changes. */
export type Records = ReadonlyMap<string, Fields>;

const none: Records = new Map();
const groupOf = (data: string, kind: Kind) => `${kind} ${data}`;

/** What users made, for each dataset that this tab has loaded. It follows storage, whichever tab writes. */
export const useWork = create<Record<string, Records>>(() => ({}));

export const recordsOf = (data: string, kind: Kind): Records =>
  useWork.getState()[groupOf(data, kind)] ?? none;
export const useRecords = (data: string, kind: Kind): Records =>
  useWork((work) => work[groupOf(data, kind)] ?? none);

function take(rows: StoredRow[]): void {
  const changed: Record<string, Map<string, Fields>> = {};
  for (const { store, key, value } of rows) {
    if (store !== 'work') continue;
    const [data, kind, id, field] = parseKey(key);
    const records = (changed[groupOf(data, kind)] ??= new Map(recordsOf(data, kind)));
    const { [field]: _, ...others } = records.get(id) ?? {};
    const fields = value === undefined ? others : { ...others, [field]: value };
    if (Object.keys(fields).length) records.set(id, fields);
    else records.delete(id);
  }
  useWork.setState(changed);
}

const loads = new Map<string, Promise<void>>();

export function loadWork(data: string): Promise<void> {
  if (!loads.has(data)) loads.set(data, readAll('work', workPrefix(data)).then(take));
  return loads.get(data)!;
}

onRows((rows, source) => (source === 'late' ? loads.clear() : take(rows)));

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join('');

export const markUsed = (data: string): StoredRow[] => workRows(lastUsedPlace, { id: data });

/** The id of the dataset that was last worked on. */
export async function lastUsed(): Promise<string | undefined> {
  const [data, kind, id] = lastUsedPlace;
  await loadWork(data);
  return recordsOf(data, kind).get(id)?.id as string | undefined;
}

/** Stores the rows of one act. */
export function edit(rows: StoredRow[], options?: { quiet: boolean }): void {
  if (rows.length) void write([...rows, ...markUsed(parseKey(rows[0].key)[0])], options);
}

export const deleting = (rows: StoredRow[]): StoredRow[] => rows.map((row) => ({ ...row, value: undefined }));

function isWritten({ store, key }: StoredRow): boolean {
  if (store !== 'work') return false;
  const [data, kind, id, field] = parseKey(key);
  return recordsOf(data, kind).get(id)?.[field] !== undefined;
}

/** Writes deleted rows back at once, but for work that has been written again since. */
export const restore = (rows: StoredRow[]): Promise<void> => write(rows.filter((row) => !isWritten(row)));

/** Rows of work, as they would be stored for the dataset `data`. */
export const movedTo = (data: string, rows: StoredRow[]): StoredRow[] =>
  rows.map((row) => ({ ...row, key: keyIn(data, row.key) }));

/**
 * Deletes a record as storage has it, and gives the way to bring it back to its dataset, whose id a correction may
 * have changed by then. In that case it gets those of `ifMoved` that it lacks.
 */
export async function remove(
  place: RecordPlace,
  ifMoved: Fields = {},
): Promise<(data: string) => Promise<void>> {
  const rows = await readAll('work', workPrefix(...place));
  void write(deleting(rows));
  return (data) => restore(movedTo(data, data === place[0] ? rows : [...workRows(place, ifMoved), ...rows]));
}

/** Records in the order of their `at` fields. */
export const inOrder = (records: Records): [string, Fields][] =>
  [...records].sort(([a, first], [b, second]) => Number(first.at) - Number(second.at) || (a < b ? -1 : 1));

/** An `at` that comes after all of these. */
export const nextAt = (records: Records): number =>
  Math.max(-1, ...[...records.values()].map(({ at }) => Number(at) || 0)) + 1;
