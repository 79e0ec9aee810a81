import type { IDBPDatabase, IDBPTransaction } from 'idb';
import { migratePin, settingsFormat } from '../../engine/settings/migration';
import { withFingerprint } from '../../io/read/building/buildDataset';
import { flatten, readSettings } from './storedSettings';

/** The version of the browser's database. */
export const version = 3;

/** `entries` and `datasets` are keyed by a dataset's id, and `work` by `workRows`. */
export const storeNames = ['entries', 'datasets', 'work'] as const;
export type StoreName = (typeof storeNames)[number];

export interface StoredRow {
  store: StoreName;
  key: string;
  /** Undefined deletes the row. */
  value: unknown;
}

export type Kind =
  'pin' | 'answer' | 'panels' | 'import' | 'figure' | 'settings' | 'user' | 'homework' | 'lastUsed';

/** Where a record is kept: the id of its dataset, its kind, and its own id if there can be several. */
export type RecordPlace = [data: string, kind: Kind, id: string];

/** Each field of a record is a row, so an act writes only what it changes. */
export const workRows = (place: RecordPlace, fields: object): StoredRow[] =>
  Object.entries(fields).map(([field, value]) => ({
    store: 'work',
    key: JSON.stringify([...place, field]),
    value,
  }));

export const parseKey = (key: string) => JSON.parse(key) as [...RecordPlace, field: string];

/** The key that a row of work has once it is moved to the dataset `data`. */
export const keyIn = (data: string, key: string): string => JSON.stringify(parseKey(key).with(0, data));

/** How the keys of a dataset's work begin, or those of one record. */
export const workPrefix = (...start: [data: string] | RecordPlace): string =>
  `${JSON.stringify(start).slice(0, -1)},`;

export const lastUsedPlace: RecordPlace = ['', 'lastUsed', ''];

interface Choices1 {
  data: { id: string };
  settings: object;
  user?: string;
  cases?: { data?: string; pins?: object[] };
  usedAt: number;
}

function rowsOfChoices({ data: { id }, settings, user, cases }: Choices1): StoredRow[] {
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

type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

async function putAll(transaction: Upgrade, rows: StoredRow[]): Promise<void> {
  for (const { key, value } of rows)
    if (value !== undefined) await transaction.objectStore('work').put(value, key);
}

/** Version 1 had one value for all of a dataset's imports, and one for its settings, user and pins. */
async function fromVersion1(db: IDBPDatabase, transaction: Upgrade): Promise<void> {
  const choices: Choices1[] = await transaction.objectStore('choices').getAll();
  const rows = choices.flatMap(rowsOfChoices);
  const [last] = choices.sort((a, b) => b.usedAt - a.usedAt);
  rows.push(...workRows(lastUsedPlace, { id: last?.data.id }));
  for await (const { key, value } of transaction.objectStore('imports')) {
    const data = key as string;
    for (const [at, entry] of (value as { name: string }[]).entries())
      rows.push(...workRows([data, 'import', `${data}-${at}`], { ...entry, id: entry.name, at }));
  }
  await putAll(transaction, rows);
  for (const name of ['choices', 'imports']) db.deleteObjectStore(name);
}

/** Version 2 held settings and pins of the earlier methods. Says whether any was changed. */
async function fromVersion2(transaction: Upgrade, pinFormat: number): Promise<boolean> {
  const work = transaction.objectStore('work');
  const records = new Map<string, Record<string, unknown>>();
  for (const key of (await work.getAllKeys()) as string[]) {
    const [data, kind, id, field] = parseKey(key);
    const place = JSON.stringify([data, kind, id]);
    if (kind === 'settings' || kind === 'pin')
      records.set(place, { ...records.get(place), [field]: await work.get(key) });
  }
  let anyChanged = false;
  for (const [key, { format = pinFormat, ...fields }] of records) {
    const place = JSON.parse(key) as RecordPlace;
    if (place[1] === 'settings') {
      const { settings, changed } = readSettings(Number(format), fields);
      await putAll(transaction, workRows(place, { ...flatten(settings), format: settingsFormat }));
      anyChanged ||= changed;
    } else {
      const { migrated, changed } = migratePin(
        pinFormat,
        fields,
        records.get(JSON.stringify([place[0], 'settings', '']))?.split,
      );
      await putAll(transaction, workRows(place, migrated));
      anyChanged ||= changed;
    }
  }
  return anyChanged;
}

/** Versions 1 and 2 kept a log, and the work on it, under a fingerprint that left out its repeats. */
async function refingerprint(transaction: Upgrade): Promise<void> {
  const [entries, datasets, work] = storeNames.map((name) => transaction.objectStore(name));
  const [{ key: lastUsed }] = workRows(lastUsedPlace, { id: '' });
  for (const earlierId of (await datasets.getAllKeys()) as string[]) {
    const dataset = withFingerprint(await datasets.get(earlierId));
    const id = dataset.fingerprint;
    await entries.put({ ...(await entries.get(earlierId)), id, earlierId, converted: true }, id);
    if (id === earlierId) continue;
    await Promise.all([datasets.put(dataset, id), datasets.delete(earlierId), entries.delete(earlierId)]);
    const prefix = workPrefix(earlierId);
    for await (const row of work.iterate(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))
      await Promise.all([work.put(row.value, keyIn(id, row.key as string)), row.delete()]);
    if ((await work.get(lastUsed)) === earlierId) await work.put(id, lastUsed);
  }
}

/** Makes the stores, or converts those of an earlier version. Says whether that changed the method of any work. */
export async function upgrade(db: IDBPDatabase, from: number, transaction: Upgrade): Promise<boolean> {
  for (const name of storeNames) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
  if (from === 1) await fromVersion1(db, transaction);
  await refingerprint(transaction);
  return from > 0 && fromVersion2(transaction, from);
}
