import { deleteDB, openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { buffersOf } from '../engine/runtime/buffers';
import type { ResultCache } from '../engine/runtime/engine';

interface Entry {
  key: string;
  build: string;
  bytes: number;
  usedAt: number;
}

interface Stores extends DBSchema {
  entries: { key: string; value: Entry };
  results: { key: string; value: unknown };
}

const name = 'tangency-results';
const stores = ['entries', 'results'] as const;

/** A larger result would hold up the page while it is written. */
const mostBytesEach = 24e6;
/** What a result is counted as besides its arrays. */
const overhead = 4e3;
/** Milliseconds between writes, which leaves the page its frames. */
const pause = 30;

/**
 * Results kept in the browser for the next visit: the most recently used, up to `budget` bytes and a tenth of the
 * site's quota. Those of any other `build` are dropped. It is safe to lose, so every failure is only a miss.
 */
export function createResultCache(build: string, budget = 200e6): ResultCache & { clear(): Promise<void> } {
  const entries = new Map<string, Entry>();
  let room = budget;
  let connection: Promise<IDBPDatabase<Stores>> | undefined;
  let writing = Promise.resolve();
  let clearings = 0;

  async function evict(db: IDBPDatabase<Stores>): Promise<void> {
    let bytes = 0;
    for (const entry of [...entries.values()].sort((a, b) => b.usedAt - a.usedAt)) {
      if (entry.build === build && (bytes += entry.bytes) <= room) continue;
      entries.delete(entry.key);
      await Promise.all(stores.map((store) => db.delete(store, entry.key)));
    }
  }

  async function open(): Promise<IDBPDatabase<Stores>> {
    const db = await openDB<Stores>(name, 1, {
      upgrade: (made) => stores.forEach((store) => made.createObjectStore(store)),
      blocking() {
        db.close();
        connection = undefined;
      },
    });
    room = Math.min(budget, ((await navigator.storage?.estimate())?.quota ?? Infinity) / 10);
    entries.clear();
    for (const entry of await db.getAll('entries')) entries.set(entry.key, entry);
    await evict(db);
    return db;
  }

  const database = () => (connection ??= open());
  // Ahead of the first read, which every job waits for.
  database().catch(() => {});

  async function write(key: string, value: unknown): Promise<void> {
    const db = await database();
    const bytes = [...buffersOf(value)].reduce((sum, { byteLength }) => sum + byteLength, overhead);
    if (bytes > mostBytesEach) return;
    const entry = { key, build, bytes, usedAt: Date.now() };
    const isNew = !entries.has(key);
    const transaction = db.transaction(stores, 'readwrite', { durability: 'relaxed' });
    await Promise.all([
      transaction.objectStore('entries').put(entry, key),
      isNew && transaction.objectStore('results').put(value, key),
      transaction.done,
    ]);
    entries.set(key, entry);
    if (!isNew) return;
    await evict(db);
    if (bytes > 1e6) await new Promise((resume) => setTimeout(resume, pause));
  }

  return {
    read: (key) =>
      database()
        .then((db) => (entries.has(key) ? db.get('results', key) : undefined))
        .catch(() => undefined),
    write(key, value) {
      const asked = clearings;
      writing = writing.then(() => (asked === clearings ? write(key, value) : undefined)).catch(() => {});
    },
    async clear() {
      clearings++;
      await writing;
      await deleteDB(name).catch(() => {});
    },
  };
}
