import { messageOf, Refusal } from '../../core/refusal';
import { baseName } from '../../io/read/files/inputFile';
import type { Published } from '../../io/read/building/published';
import { SERVED_PATH, type ServedFiles } from '../../io/read/files/served';
import { startedBare } from '../address';
import { entryOf, loadLibrary, successorOf } from './library';
import { openAny } from './libraryFiles';
import { reading } from './libraryReading';
import { listed } from '../needs';
import { notify } from '../session';
import { demoWithId, useView } from '../view';

async function fetchBlob(address: string, signal: AbortSignal): Promise<Blob> {
  try {
    const response = await fetch(address, { signal, referrerPolicy: 'no-referrer' });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.blob();
  } catch (error) {
    throw new Refusal(`Cannot download ${address}: ${messageOf(error)}.`);
  }
}

export const openPublished = ({ name, folder, files: names }: Published): Promise<void> =>
  reading(`Downloading ${name}`, async (context) => {
    const files = await Promise.all(
      names.map(async (path) => ({ path, blob: await fetchBlob(folder + path, context.signal) })),
    );
    await openAny(context, { files, options: {} });
  });

const fetchServed = () =>
  fetch(SERVED_PATH)
    .then((response) => response.json() as Promise<ServedFiles>)
    .catch(() => undefined);

const readServed = ({ files: listing, options, stamp, problem }: ServedFiles) =>
  reading('Reading files', async (context) => {
    if (problem) throw new Refusal(problem);
    const files = [];
    for (const [at, file] of listing.entries()) {
      files.push({ ...file, blob: await fetchBlob(`${SERVED_PATH}/${at}`, context.signal) });
    }
    await openAny(context, { files, options, stamp });
  });

/** Says so if the open dataset was read from files that the server now has in another state. */
function noteChange(served: ServedFiles | undefined): void {
  const entry = entryOf(useView.getState().data.id);
  if (!served?.files || !entry?.stamp || entry.stamp === served.stamp) return;
  const used = served.files.filter((file) =>
    entry.report.files.some(({ path }) => path.startsWith(file.path)),
  );
  if (!used.length) return;
  const names = listed(used.map(({ path }) => baseName(path)));
  notify(
    'info',
    `${names} ${used.length > 1 ? 'have' : 'has'} changed on the disk. This is “${entry.name}” as it was read before.`,
    {
      label: 'Read again',
      run: async () => readServed((await fetchServed()) ?? served),
    },
  );
}

/** Opens the files that were named to `tangency`, unless this tab has moved on from them to other data. */
export async function openServed(): Promise<void> {
  if (!['127.0.0.1', 'localhost'].includes(location.hostname)) return;
  const { id } = useView.getState().data;
  const [served] = await Promise.all([fetchServed(), loadLibrary()]);
  if (!served?.files?.length) return;
  addEventListener('focus', async () => noteChange(await fetchServed()));
  const first = isFirstVisit(served.run);
  const movedOn = demoWithId(id) ? !first : (entryOf(id) ?? successorOf(id));
  if (startedBare || !movedOn) await readServed(served);
  else noteChange(served);
}

function isFirstVisit(run: string): boolean {
  try {
    const first = sessionStorage.getItem('tangency-run') !== run;
    sessionStorage.setItem('tangency-run', run);
    return first;
  } catch {
    return true;
  }
}
