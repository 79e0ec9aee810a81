import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { vi } from 'vitest';
import { buildDataset } from '../io/read/building/buildDataset';
import { readingCalls } from '../workers/readingCalls';

const demo = buildDataset(
  [1, 2, 3].flatMap((user) => [1, 2, 3].map((item) => ({ user: `${user}`, item: `${item}`, value: item }))),
  { name: 'Demo films', synthetic: true },
);
const reader = { dropKind: async () => ({ kind: 'dataset' }), ...readingCalls };
vi.doMock('../workers/engine', () => ({
  engine: { get: async (task) => (task === demo ? demo : 'a split') },
  resultCache: { clear() {} },
}));
vi.doMock('../engine/data/demo', async (original) => ({ ...(await original()), demo: () => demo }));
vi.doMock('../workers/reader', () => ({ withReader: (_, work) => work(reader) }));

/** Lets storage finish what it has begun. */
export async function idle() {
  const db = await openDB('tangency-library');
  // Each transaction waits for those before it, which may have led to others.
  for (let turn = 0; turn < 8; turn++) await db.transaction([...db.objectStoreNames], 'readwrite').done;
  db.close();
}

/** A browser profile, whose tabs each run their own copy of the state, and hear of each other only on `deliver`. */
export function newProfile() {
  const items = new Map();
  const [channels, pending, listeners] = [[], [], { storage: [], pagehide: [] }];
  const changed = (key) => pending.push(() => listeners.storage.forEach((listener) => listener({ key })));
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => changed(key, items.set(key, value)),
    removeItem: (key) => items.delete(key) && changed(key),
  });
  vi.stubGlobal('navigator', {});
  vi.stubGlobal('location', { hash: '' });
  vi.stubGlobal('addEventListener', (type, listener) => listeners[type]?.push(listener));
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      addEventListener = (_, listener) => channels.push({ channel: this, listener });
      postMessage(data) {
        for (const { channel, listener } of channels)
          if (channel !== this) pending.push(() => listener({ data }));
      }
    },
  );

  async function newTab() {
    vi.resetModules();
    const tab = {};
    for (const load of Object.values(
      import.meta.glob([
        '../state/{address,figureEdits,protocol,session,view}.ts',
        '../state/formats/link.ts',
        '../state/{library,work}/*.ts',
        '!**/*.test.ts',
      ]),
    ))
      Object.assign(tab, await load());
    tab.syncDataset();
    await tab.openLast();
    return tab;
  }

  async function deliver() {
    await idle();
    while (pending.length) {
      for (const send of pending.splice(0)) send();
      await idle();
    }
  }

  /** Leaves every tab, and opens a new one. */
  function reload() {
    for (const listener of listeners.pagehide.splice(0)) listener();
    return newTab();
  }
  return { newTab, deliver, reload };
}

export const csv = (path, rows) => ({ path, blob: new Blob([rows.map((row) => row.join()).join('\n')]) });
export const sessionOf = (tab) => tab.useSession.getState();
export const noticesOf = (tab) =>
  sessionOf(tab)
    .notices.map(({ text }) => text)
    .join(' ');
