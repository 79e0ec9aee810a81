import type { IDBPDatabase, IDBPTransaction } from 'idb';
import { flatten } from './storedSettings';

/** The version of the browser's database. */
export const version = 2;

/** `entries` and `datasets` are keyed by a dataset's id, and `work` by `workRows`. */
export const storeNames = ['entries', 'datasets', 'work'] as const;
export type StoreName = (typeof storeNames)[number];

export interface Row {
  store: StoreName;
  key: string;
  /** Undefined deletes the row. */
  value: unknown;
}

export type Kind = 'pin' | 'panels' | 'import' | 'figure' | 'settings' | 'user' | 'lastUsed';

/** Where a record is kept: the id of its dataset, its kind, and its own id if there can be several. */
export type Place = [data: string, kind: Kind, id: string];

/** Each field of a record is a row, so an act writes only what it changes. */
export const workRows = (place: Place, fields: object): Row[] =>
  Object.entries(fields).map(([field, value]) => ({
    store: 'work',
    key: JSON.stringify([...place, field]),
    value,
  }));

/** How the keys of a dataset's work begin, or those of one record. */
export const workPrefix = (...start: [data: string] | Place): string =>
  `${JSON.stringify(start).slice(0, -1)},`;

export const lastUsedPlace: Place = ['', 'lastUsed', ''];

interface Choices1 {
  data: { id: string };
  settings: object;
  user?: string;
  cases?: { data?: string; pins?: object[] };
  usedAt: number;
}

function rowsOfChoices({ data: { id }, settings, user, cases }: Choices1): Row[] {
  const { pins, data: _, ...panels } = cases ?? {};
  return [
    ...workRows([id, 'settings', ''], { ...flatten(settings), format: 1 }),
    ...workRows([id, 'user', ''], { user }),
    ...workRows([id, 'panels', ''], panels),
    // Version 1 stored a link's pins unchecked.
    ...(Array.isArray(pins) ? pins : []).flatMap((pin, at) =>
      workRows([id, 'pin', `${id}-${at}`], { ...pin, at }),
    ),
  ];
}

/** Makes the stores, or converts those of an earlier version. */
export async function upgrade(
  db: IDBPDatabase,
  from: number,
  transaction: IDBPTransaction<unknown, string[], 'versionchange'>,
): Promise<void> {
  for (const name of storeNames) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
  if (from !== 1) return;

  // Version 1 had one value for all of a dataset's imports, and one for its settings, user and pins.
  const choices: Choices1[] = await transaction.objectStore('choices').getAll();
  const rows = choices.flatMap(rowsOfChoices);
  const [last] = choices.sort((a, b) => b.usedAt - a.usedAt);
  rows.push(...workRows(lastUsedPlace, { id: last?.data.id }));
  for await (const { key, value } of transaction.objectStore('imports')) {
    const data = key as string;
    for (const [at, entry] of (value as { name: string }[]).entries())
      rows.push(...workRows([data, 'import', `${data}-${at}`], { ...entry, id: entry.name, at }));
  }
  for (const { key, value } of rows)
    if (value !== undefined) await transaction.objectStore('work').put(value, key);
  for (const name of ['choices', 'imports']) db.deleteObjectStore(name);
}
