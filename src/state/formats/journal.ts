import { buffersOf } from '../../engine/runtime/buffers';
import type { StoredRow } from './databaseFormat';

const key = 'tangency-unsaved';

const isSmall = ({ store, value }: StoredRow) =>
  value === undefined || (store === 'work' && !buffersOf(value).size);

/**
 * A browser drops the writes that are under way when a page is left. So `pending` rows are then put in `localStorage`,
 * which is written at once, and the next page or another tab stores them. Arrays do not fit, so for those it asks first.
 */
export function guardWrites(pending: () => StoredRow[], write: (rows: StoredRow[]) => unknown): void {
  function replay(): void {
    try {
      const rows = JSON.parse(localStorage.getItem(key) ?? '[]') as StoredRow[];
      localStorage.removeItem(key);
      write(rows);
    } catch {
      // Storage is switched off, which the first write says.
    }
  }
  replay();
  for (const event of ['storage', 'pageshow']) addEventListener(event, replay);
  addEventListener('beforeunload', (event) => pending().every(isSmall) || event.preventDefault());
  addEventListener('pagehide', () => {
    const rows = pending();
    if (rows.length && rows.every(isSmall)) localStorage.setItem(key, JSON.stringify(rows));
  });
}
