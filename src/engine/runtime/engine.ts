import type { Progress } from '../../core/progress';
import { buffersOf } from './buffers';
import type { Context, Task } from './task';

/** Runs a job somewhere. It calls `progress` when the job starts, and rejects soon after `signal` aborts. */
export type Executor = (
  name: string,
  input: unknown,
  progress: Progress,
  signal: AbortSignal,
) => Promise<unknown>;

/** A job that is under way. */
export interface Activity {
  label: string;
  share: number;
}

export class Cancelled extends Error {
  override name = 'Cancelled';
}

/** Jobs' results that outlive the engine. */
export interface ResultCache {
  /** Nothing for a result that is not there. */
  read(key: string): Promise<unknown>;
  write(key: string, value: unknown): void;
}

interface Result {
  value: unknown;
  buffers: Set<ArrayBufferLike>;
  /** The keys of the last jobs on the way to it: with their results, no job need run again. */
  jobs: Set<string>;
  written?: boolean;
}

interface Running {
  result: Promise<unknown>;
  stop: AbortController;
  waiting: number;
}

/** Long enough for a view to drop one task and ask for another that shares its inputs. */
const gracePeriod = 50;

/** Runs tasks once each, keeps the recent results within a byte budget, and stops work that nobody waits for. */
export class Engine {
  readonly #executor: Executor;
  readonly #budget: number;
  readonly #cache: ResultCache | undefined;
  readonly #running = new Map<string, Running>();
  /** Least recently used first. */
  readonly #results = new Map<string, Result>();
  /** How many results hold each buffer, so that a shared one is counted once. */
  readonly #holders = new Map<ArrayBufferLike, number>();
  #bytes = 0;
  readonly #activities = new Map<object, Activity>();
  /** The tasks that were under way at a Cancel, and stay stopped until `resume`. */
  readonly #suspended = new Set<string>();
  onActivity: (activities: Activity[]) => void = () => {};
  /** Gets the signal of each task as it starts. */
  onStart: (signal: AbortSignal) => void = () => {};

  constructor(executor: Executor, { budget = 400e6, cache }: { budget?: number; cache?: ResultCache } = {}) {
    this.#cache = cache;
    this.#executor = executor;
    this.#budget = budget;
  }

  /** The result, if it is at hand. */
  peek<T>({ key }: Task<T>): { value: T } | undefined {
    return this.#results.get(key) as { value: T } | undefined;
  }

  /** Aborting `signal` says that the caller no longer waits. */
  async get<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
    const value = await this.#get(task, signal);
    for (const key of this.#results.get(task.key)?.jobs ?? []) {
      const result = this.#results.get(key);
      if (!result || result.written) continue;
      result.written = true;
      this.#cache?.write(key, result.value);
    }
    return value;
  }

  #get<T>(task: Task<T>, signal?: AbortSignal): Promise<T> {
    if (signal?.aborted || this.#suspended.has(task.key)) return Promise.reject(new Cancelled('Cancelled.'));
    const result = this.#results.get(task.key);
    if (result) {
      this.#results.delete(task.key);
      this.#results.set(task.key, result);
      return Promise.resolve(result.value as T);
    }
    const running = this.#running.get(task.key) ?? this.#start(task);
    running.waiting++;
    const leave = () => {
      running.waiting--;
      setTimeout(() => running.waiting || this.#stop(task.key, running), gracePeriod);
    };
    signal?.addEventListener('abort', leave);
    return running.result.finally(() => signal?.removeEventListener('abort', leave)) as Promise<T>;
  }

  cancel(): void {
    for (const [key, running] of this.#running) {
      this.#suspended.add(key);
      this.#stop(key, running);
    }
  }

  get isSuspended(): boolean {
    return this.#suspended.size > 0;
  }

  resume(): void {
    this.#suspended.clear();
  }

  #stop(key: string, running: Running): void {
    if (this.#running.get(key) === running) this.#running.delete(key);
    running.stop.abort(new Cancelled('Cancelled.'));
  }

  #start(task: Task<unknown>): Running {
    const stop = new AbortController();
    this.onStart(stop.signal);
    const jobs = new Set<string>();
    const context: Context = {
      get: async (input) => {
        const value = await this.#get(input, stop.signal);
        if (!jobs.has(task.key)) for (const key of this.#results.get(input.key)?.jobs ?? []) jobs.add(key);
        return value;
      },
      recall: async () => {
        jobs.add(task.key);
        return this.#cache?.read(task.key);
      },
      execute: (name, input, label) =>
        this.#executor(name, input, (share) => this.#report(stop, { label, share }), stop.signal),
    };
    const result = task
      .run(context)
      .then((value) => (task.cached ? this.#keep(task.key, value, jobs) : value))
      // Also after a failure, which leaves the task's other inputs with nobody to wait for them.
      .finally(() => {
        this.#stop(task.key, running);
        this.#report(stop);
      });
    const running = { result, stop, waiting: 0 };
    this.#running.set(task.key, running);
    return running;
  }

  #report(source: AbortController, activity?: Activity): void {
    if (activity && !source.signal.aborted) this.#activities.set(source, activity);
    else if (!this.#activities.delete(source)) return;
    this.onActivity([...this.#activities.values()]);
  }

  #keep<T>(key: string, value: T, jobs: Set<string>): T {
    this.#forget(key);
    const buffers = buffersOf(value);
    this.#results.set(key, { value, buffers, jobs });
    for (const buffer of buffers) this.#hold(buffer, 1);
    for (const oldest of this.#results.keys()) {
      if (this.#bytes <= this.#budget || oldest === key) break;
      this.#forget(oldest);
    }
    return value;
  }

  #forget(key: string): void {
    for (const buffer of this.#results.get(key)?.buffers ?? []) this.#hold(buffer, -1);
    this.#results.delete(key);
  }

  #hold(buffer: ArrayBufferLike, change: 1 | -1): void {
    const before = this.#holders.get(buffer) ?? 0;
    if (before + change) this.#holders.set(buffer, before + change);
    else this.#holders.delete(buffer);
    if (!before || !(before + change)) this.#bytes += change * buffer.byteLength;
  }
}
