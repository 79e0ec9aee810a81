import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { Refusal } from '../core/refusal';
import { Engine } from '../engine/runtime/engine';
import { createPool } from '../engine/runtime/pool';
import type { Running } from './tangency.d';

export const defaultWorkers = Math.min(availableParallelism(), 8);

/** Moves a result's large arrays into memory that the workers share, so that no later job needs a copy. */
function shared(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength < 2 ** 16 || value.buffer instanceof SharedArrayBuffer) return value;
    const copy: Uint8Array = Reflect.construct(value.constructor, [new SharedArrayBuffer(value.byteLength)]);
    copy.set(value as Uint8Array);
    return copy;
  }
  if (typeof value === 'object' && value)
    for (const [key, part] of Object.entries(value)) Reflect.set(value, key, shared(part));
  return value;
}

/** Runs `work` with an engine on worker threads, which end with it. */
export async function withEngine<T>(
  { workers = defaultWorkers, onProgress, signal }: Running,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  if (!(workers >= 1)) throw new Refusal(`workers must be 1 or more, not ${workers}.`);
  const pool = createPool((onCrash) => {
    // Some of a script's own flags, such as --input-type, would stop a worker from loading.
    const worker = new Worker(new URL(/* @vite-ignore */ './worker.js', import.meta.url), {
      execArgv: [],
    }).on('error', onCrash);
    return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
  }, workers);
  const engine = new Engine(async (...job) => shared(await pool.execute(...job)), { budget: 2e9 });
  engine.onActivity = ([first]) => first && onProgress?.(first);
  // A task listens for its own cancellation once for each of its inputs, which Node would take for a leak.
  engine.onStart = (own) => setMaxListeners(0, own);
  const stop = () => engine.cancel();
  signal?.addEventListener('abort', stop);
  try {
    return await work(engine).finally(() => signal?.throwIfAborted());
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
    pool.close();
  }
}
