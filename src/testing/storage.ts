import { readFileSync } from 'node:fs';

/** The browser's storage as Tangency 0.1.0 left it, on synthetic data. It is never made again. */
export const storageOfFormat1 = readFileSync(new URL('formats/format-1.storage', import.meta.url), 'utf8');

/** Writes such a dump into storage. It needs nothing from this module, so that a page can run it. */
export async function restoreStorage(dump) {
  const {
    name,
    version,
    stores,
    localStorage: items,
  } = JSON.parse(dump, (_, value) =>
    value?.$type
      ? new globalThis[value.$type](Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0)).buffer)
      : value,
  );
  for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [store, records] of Object.entries(stores)) {
      const made = request.result.createObjectStore(store);
      for (const [key, value] of Object.entries(records)) made.put(value, key);
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}
