import { openDB, type IDBPDatabase } from 'idb';
import { methodChanged } from '../../engine/settings/migration';
import { dismiss, notify } from '../session';
import { storeNames, upgrade, version, type StoredRow, type StoreName } from './databaseFormat';
import { guardWrites } from './journal';

const databaseName = 'tangency-library';

const troubles = {
  refused: 'The browser’s storage is full or switched off. All works, but a reload will forget this.',
  blocked:
    'An older Tangency is open in another tab, and holds your stored work. Close or reload that tab, and it will appear here. Nothing is lost.',
  failed:
    'Your stored work could not be converted for this version, and is left as it was. Free some disk space and reload. Until then, new work is not saved.',
  newer: 'A newer Tangency has taken over the stored work, so this tab saves nothing. Reload to go on.',
};
let trouble: keyof typeof troubles = 'refused';

function report(kind = trouble): void {
  trouble = kind;
  const reload = kind === 'newer' ? { label: 'Reload', run: () => location.reload() } : undefined;
  notify(kind === 'refused' ? 'info' : 'error', troubles[kind], reload, kind !== 'refused');
}

const placeOf = ({ store, key }: Omit<StoredRow, 'value'>) => `${store} ${key}`;

/** Writes that are under way or were refused. Every read sees them, so the page works on without storage. */
const unsaved = new Map<string, StoredRow>();
const refused = new WeakSet<StoredRow>();

export const isUnsaved = (store: StoreName, key: string): boolean => unsaved.has(placeOf({ store, key }));

/** `here` is for this tab's own writes, `elsewhere` for another's, and `late` for storage that opened after a wait. */
type Listener = (rows: StoredRow[], source: 'here' | 'elsewhere' | 'late') => void;
const listeners: Listener[] = [];
export const onRows = (listener: Listener): void => void listeners.push(listener);
const announce: Listener = (rows, source) => listeners.forEach((listener) => listener(rows, source));

/** A request that queues behind another tab's blocked one gets no event of its own. */
const patience = 5000;

let connection: Promise<IDBPDatabase | undefined> | undefined;

const database = () =>
  (connection ??= new Promise((resolve) => {
    function blocked(): void {
      report('blocked');
      resolve(undefined);
    }
    const timer = setTimeout(blocked, patience);
    let converting = false;
    const open = async () =>
      openDB(databaseName, version, {
        blocked,
        upgrade(db, from, _, transaction) {
          clearTimeout(timer);
          converting = from > 0;
          transaction.done.catch(() => {});
          // All of it or none: an aborted upgrade leaves the earlier version as it was.
          upgrade(db, from, transaction)
            .then((changed) =>
              transaction.done.then(() => changed && notify('info', methodChanged, undefined, true)),
            )
            .catch(() => transaction.error || transaction.abort());
        },
        blocking(_from, _to, { target }) {
          (target as IDBDatabase).close();
          report('newer');
        },
      });
    open()
      .then(
        (db) => (trouble === 'blocked' ? resume(db) : resolve(db)),
        (error: Error) => {
          dismiss(troubles.blocked);
          if (converting || error.name === 'VersionError') report(converting ? 'failed' : 'newer');
          resolve(undefined);
        },
      )
      .finally(() => clearTimeout(timer))
      .catch(() => report('refused'));
  }));

/** Stores what was made during the wait. That was made blind, so it never replaces what was stored. */
async function resume(db: IDBPDatabase): Promise<void> {
  for (const [place, { store, key }] of unsaved) if (await db.count(store, key)) unsaved.delete(place);
  connection = Promise.resolve(db);
  trouble = 'refused';
  dismiss(troubles.blocked);
  await write([...unsaved.values()]);
  announce([], 'late');
}

/** The rows whose keys lie from `first` to `last`. */
export async function read(store: StoreName, first: string, last = first): Promise<StoredRow[]> {
  const rows = new Map<string, StoredRow>();
  try {
    const source = (await database())!.transaction(store).store;
    const range = IDBKeyRange.bound(first, last);
    const [keys, values] = await Promise.all([source.getAllKeys(range), source.getAll(range)]);
    for (const [at, key] of (keys as string[]).entries()) rows.set(key, { store, key, value: values[at] });
  } catch {
    // The user hears of it when something is to be saved.
  }
  for (const row of unsaved.values())
    if (row.store === store && row.key >= first && row.key <= last) rows.set(row.key, row);
  return [...rows.values()].filter(({ value }) => value !== undefined);
}

export const readAll = (store: StoreName, prefix = ''): Promise<StoredRow[]> =>
  read(store, prefix, `${prefix}\uffff`);

/** Asked once, when work is first stored. Without it a browser may evict everything. */
let lasting: Promise<boolean> | undefined;

const otherTabs = new BroadcastChannel(databaseName);

/**
 * Stores all of `rows` or none, and tells the other tabs. It reads nothing first, so it cannot write back what is out
 * of date. `quiet` is for what is not worth a message if it is lost.
 */
export async function write(rows: StoredRow[], { quiet = false } = {}): Promise<void> {
  if (!rows.length) return;
  for (const row of rows) unsaved.set(placeOf(row), row);
  announce(rows, 'here');
  try {
    await put((await database())!, rows);
    for (const row of rows) if (unsaved.get(placeOf(row)) === row) unsaved.delete(placeOf(row));
    otherTabs.postMessage(rows.map(({ store, key }) => ({ store, key })));
    if (!quiet) lasting ??= navigator.storage?.persist().catch(() => false);
  } catch {
    for (const row of rows) refused.add(row);
    if (!quiet) report();
  }
}

function put(db: IDBPDatabase, rows: StoredRow[]): Promise<void> {
  const transaction = db.transaction([...storeNames], 'readwrite');
  // A request that fails also fails `done`.
  const ignore = () => {};
  try {
    for (const { store, key, value } of rows) {
      const target = transaction.objectStore(store);
      (value === undefined ? target.delete(key) : target.put(value, key)).catch(ignore);
    }
    transaction.commit();
  } catch {
    transaction.abort();
  }
  return transaction.done;
}

otherTabs.addEventListener('message', async ({ data }: MessageEvent<Omit<StoredRow, 'value'>[]>) => {
  // Datasets are large, and only a tab that shows one needs it.
  const places = data.filter(({ store }) => store !== 'datasets');
  const transaction = (await database())?.transaction([...storeNames]);
  if (!transaction) return;
  const values = await Promise.all(places.map(({ store, key }) => transaction.objectStore(store).get(key)));
  const rows = places.map((place, at) => ({ ...place, value: values[at] }));
  announce(
    rows.filter((row) => !unsaved.has(placeOf(row))),
    'elsewhere',
  );
});

guardWrites(() => [...unsaved.values()].filter((row) => !refused.has(row)), write);
