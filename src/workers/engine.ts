import { Engine } from '../engine/runtime/engine';
import { createPool } from '../engine/runtime/pool';
import { handOver } from './handOver';
import { createResultCache } from './resultCache';

/** Each worker holds its own copy of a slice, so more than this would cost more memory than they save time. */
const mostWorkers = 4;

const pool = createPool(
  (onCrash) => {
    const worker = new Worker(new URL('./jobs.worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', onCrash);
    return { endpoint: worker, terminate: () => worker.terminate() };
  },
  Math.min(navigator.hardwareConcurrency || 2, mostWorkers),
  handOver,
);

/** Starts workers ahead of their jobs. */
export const warmWorkers = (): void => pool.warm();

/** A built module's address holds a hash of all the code that it loads, the workers' too. In development it does not. */
export const resultCache = import.meta.env.PROD ? createResultCache(import.meta.url) : undefined;

/** The page's one engine. */
export const engine = new Engine(pool.execute, { cache: resultCache });
