import { wrap, type Remote } from 'comlink';
import { warmWorkers } from './engine';
import type { Reader } from './reader.worker';

export type RemoteReader = Remote<Reader>;

/** The proxy is kept with its worker, as Comlink closes a worker whose last proxy is collected. */
function start(): { worker: Worker; reader: RemoteReader } {
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  return { worker, reader: wrap<Reader>(worker) };
}

let spare: ReturnType<typeof start> | undefined;

/** Starts the next reader ahead of its files. One that fails to load is dropped, and the reading starts its own. */
export function warmReader(): void {
  if (spare) return;
  const { worker, reader } = (spare = start());
  function drop(): void {
    if (spare?.worker !== worker) return;
    spare = undefined;
    worker.terminate();
  }
  worker.addEventListener('error', drop);
  reader.warm().catch(drop);
}

/** Lends `work` a worker of its own. Ending it afterwards, or on abort, gives back all that reading took. */
export async function withReader<T>(
  signal: AbortSignal,
  work: (reader: RemoteReader) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const { worker, reader } = spare ?? start();
  spare = undefined;
  // What is read is soon worked on.
  warmWorkers();
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      for (const failure of ['error', 'messageerror'])
        worker.addEventListener(failure, () =>
          reject(new Error('The reader stopped. It may have run out of memory, or failed to load.')),
        );
      work(reader).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}
