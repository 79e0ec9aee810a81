import { create } from 'zustand';
import type { Dataset } from '../../core/data/dataset';
import { withReadableTitles } from '../../core/data/titles';
import type { ReadOptions } from '../../io/read/options';
import type { ReadReport } from '../../io/read/report';
import { isUnsaved, onRows, read, readAll, write } from '../formats/database';
import { workPrefix, type StoredRow } from '../formats/databaseFormat';
import { earlierFingerprint } from '../formats/earlierFingerprint';
import { adoptAnswers } from '../work/answers';
import { deleting, loadWork, markUsed, movedTo, restore } from '../work/work';
import { carriedImports } from './imports';

/** What the list of opened datasets shows, without their rows. */
export interface LibraryEntry {
  /** The dataset's fingerprint. */
  id: string;
  name: string;
  openedAt: number;
  report: ReadReport;
  /** The corrections that it was read with. */
  options?: ReadOptions;
  /** The ids that it had before it was corrected. */
  formerly?: string[];
  /** The id that links of formats 1 and 2 know it by. */
  earlierId?: string;
  /** It comes from an earlier format. */
  converted?: boolean;
  /** The `stamp` of the server's files, if it was read from them. */
  stamp?: string;
  /** It is still being stored, or storage refused it. */
  unsaved?: boolean;
}

/** Newest first. */
export const useLibrary = create<{ entries: LibraryEntry[] }>(() => ({ entries: [] }));

export const entryOf = (id: string | undefined): LibraryEntry | undefined =>
  useLibrary.getState().entries.find((entry) => entry.id === id);

/** The entry that an earlier format knew by this id. */
export const namesakeOf = (id: string): LibraryEntry | undefined =>
  useLibrary.getState().entries.find(({ earlierId }) => earlierId === id);

/** The entry that a correction made of this dataset. */
export const successorOf = (id: string): LibraryEntry | undefined =>
  useLibrary.getState().entries.find(({ formerly }) => formerly?.includes(id));

/** The id that a dataset has now. */
export const presentId = (id: string): string => (entryOf(id) ?? successorOf(id))?.id ?? id;

function take(rows: StoredRow[]): void {
  const changed = rows.filter(({ store }) => store === 'entries');
  if (!changed.length) return;
  const entries = [
    ...useLibrary.getState().entries.filter(({ id }) => !changed.some(({ key }) => key === id)),
    ...changed.flatMap(({ key, value }) =>
      value ? { ...(value as LibraryEntry), unsaved: isUnsaved('entries', key) } : [],
    ),
  ];
  useLibrary.setState({ entries: entries.sort((a, b) => b.openedAt - a.openedAt) });
}

onRows(take);

export const loadLibrary = async (): Promise<void> => take(await readAll('entries'));

export async function loadDataset(id: string): Promise<Dataset | undefined> {
  const [row] = await read('datasets', id);
  return row && withReadableTitles(row.value as Dataset);
}

/** All that is stored of a dataset. */
const rowsOf = async (id: string) =>
  (await Promise.all([read('entries', id), read('datasets', id), readAll('work', workPrefix(id))])).flat();

/** The rows that move the work on `from` to the new dataset that a correction made of it. */
export async function rowsOfCorrection(from: Dataset, to: Dataset): Promise<StoredRow[]> {
  const id = from.fingerprint;
  const [old] = await Promise.all([rowsOf(id), loadWork(id)]);
  const work = old.filter(({ store }) => store === 'work');
  return [...deleting(old), ...movedTo(to.fingerprint, work), ...carriedImports(from, to)];
}

/** Stores a dataset and `work` on it, all or none. The page sees them at once. */
export async function store(dataset: Dataset, entry: LibraryEntry, work: StoredRow[] = []): Promise<void> {
  const key = entry.id;
  await write([
    ...work,
    { store: 'datasets', key, value: dataset },
    { store: 'entries', key, value: { ...entry, earlierId: earlierFingerprint(dataset) } },
    ...markUsed(key),
  ]);
  await loadLibrary();
}

/** Deletes a dataset with all work on it, and gives the way to bring them back. */
export async function forget(id: string): Promise<() => Promise<void>> {
  await adoptAnswers(id, entryOf(id)?.earlierId ?? id);
  const rows = await rowsOf(id);
  await write(deleting(rows));
  return () => restore(rows).then(loadLibrary);
}
