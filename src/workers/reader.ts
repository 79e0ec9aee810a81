import { wrap, type Remote } from 'comlink';
import { warmWorkers } from './engine';
import type { Reader } from './reader.worker';

export type RemoteReader = Remote<Reader>;

/** Lends `work` a worker of its own. Ending it afterwards, or on abort, gives back all that reading took. */
export async function withReader<T>(
  signal: AbortSignal,
  work: (reader: RemoteReader) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  // What is read is soon worked on.
  warmWorkers();
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.addEventListener('error', () =>
        reject(new Error('The reader stopped. It may have run out of memory, or failed to load.')),
      );
      work(wrap<Reader>(worker)).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}
