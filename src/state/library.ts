import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { create } from 'zustand';
import type { Dataset } from '../core/data/dataset';
import { withReadableTitles } from '../core/data/titles';
import type { Import } from '../core/models/imported';
import type { ReadReport } from '../io/read/report';
import { notify } from './session';
import type { ViewState } from './view';

/** What the list of opened datasets shows, without their rows. */
export interface LibraryEntry {
  /** The dataset's fingerprint. */
  id: string;
  name: string;
  openedAt: number;
  report: ReadReport;
  /** Storage refused it, so it lasts only as long as the page. */
  unsaved?: boolean;
}

export type Choices = Pick<ViewState, 'data' | 'settings' | 'user'> & { cases?: unknown };

/** Every store is keyed by the id that a view gives its dataset. */
interface Stores extends DBSchema {
  entries: { key: string; value: LibraryEntry };
  datasets: { key: string; value: Dataset };
  imports: { key: string; value: Import[] };
  choices: { key: string; value: Choices & { usedAt: number } };
}

const VERSION = 1;
const storeNames = ['entries', 'datasets', 'imports', 'choices'] as const;
type StoreName = (typeof storeNames)[number];
type Values = { [Name in StoreName]?: Stores[Name]['value'] };

/** Newest first. */
export const useLibrary = create<{ entries: LibraryEntry[] }>(() => ({ entries: [] }));

/** What storage refused. */
const unsaved = new Map<string, Values>();
let connection: Promise<IDBPDatabase<Stores>> | undefined;

const database = async () =>
  (connection ??= openDB<Stores>('tangency-library', VERSION, {
    upgrade: (db) => storeNames.forEach((name) => db.createObjectStore(name)),
  }));

export async function load<Name extends StoreName>(name: Name, id: string): Promise<Values[Name]> {
  async function stored() {
    const value = await (await database()).get(name, id);
    return (value && name === 'datasets' ? withReadableTitles(value as Dataset) : value) as Values[Name];
  }
  return unsaved.get(id)?.[name] ?? stored().catch(() => undefined);
}

/** Stores all of `values` or none. If storage is full or denied they are kept in memory, and the user is told. */
export async function save(id: string, values: Values): Promise<void> {
  const names = storeNames.filter((name) => values[name]);
  try {
    if (unsaved.has(id)) throw new Error('Its dataset is not stored');
    const transaction = (await database()).transaction(names, 'readwrite');
    await Promise.all([
      transaction.done,
      ...names.map(async (name) => transaction.objectStore(name).put(values[name]!, id)),
    ]);
  } catch {
    if (!values.datasets && !values.imports && !unsaved.has(id)) return;
    unsaved.set(id, { ...unsaved.get(id), ...values });
    if (values.datasets || values.imports) {
      notify(
        'info',
        'The browser’s storage is full or switched off. All works, but a reload will forget these files.',
      );
    }
  }
  if (values.entries) await refreshLibrary();
}

/** Deletes a dataset with its models and settings. */
export async function forget(id: string): Promise<void> {
  const inMemoryOnly = unsaved.delete(id);
  try {
    const transaction = (await database()).transaction(storeNames, 'readwrite');
    await Promise.all([
      transaction.done,
      ...storeNames.map((name) => transaction.objectStore(name).delete(id)),
    ]);
  } catch {
    if (!inMemoryOnly)
      notify('error', 'The browser would not delete the dataset. Clear this site’s data in its settings.');
  }
  await refreshLibrary();
}

const loadAll = <Name extends StoreName>(name: Name) =>
  database()
    .then((db) => db.getAll(name))
    .catch(() => []);

export const lastChoices = async (): Promise<Choices | undefined> =>
  (await loadAll('choices')).sort((a, b) => b.usedAt - a.usedAt)[0];

export async function refreshLibrary(): Promise<void> {
  const stored = await loadAll('entries');
  const kept = [...unsaved.values()].flatMap(({ entries }) => (entries ? { ...entries, unsaved: true } : []));
  const entries = [...kept, ...stored.filter(({ id }) => !kept.some((entry) => entry.id === id))];
  useLibrary.setState({ entries: entries.sort((a, b) => b.openedAt - a.openedAt) });
}
