import type { Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { fingerprintOf } from '../../io/read/building/fingerprint';

export interface Context {
  get<T>(task: Task<T>): Promise<T>;
  /** The task's result from an earlier visit, if it was kept. */
  recall(): Promise<unknown>;
  /** Runs a job on the executor. `label` is the stage that the user is shown. */
  execute(name: string, input: unknown, label: string): Promise<unknown>;
}

/** A pure piece of work. Tasks with equal keys have equal results, so the engine runs each key once. */
export class Task<T> {
  /** A hash of the task's name and inputs. */
  readonly key: string;
  readonly run: (context: Context) => Promise<T>;
  /** False if the result is owned elsewhere, so that caching it would only keep it alive. */
  readonly cached: boolean;

  constructor(name: string, inputs: unknown, run: (context: Context) => Promise<T>, cached = true) {
    this.key = fingerprintOf([name, JSON.stringify(inputs, keyed)]);
    this.run = run;
    this.cached = cached;
  }
}

/** What stands for an input in a key. JSON would write the refused kinds of value all alike. */
function keyed(name: string, value: unknown): unknown {
  if (typeof value === 'function' || value instanceof Map || value instanceof Set)
    throw new TypeError(`The task input “${name}” is not a plain value.`);
  return value instanceof Task ? { task: value.key } : value;
}

/** Each input is a small JSON value, or the task that makes it. */
export type Inputs<T> = { [K in keyof T]: T[K] | Task<T[K]> };
type Resolved<I> = { [K in keyof I]: ResultOf<I[K]> };
export type ResultOf<V> = V extends Task<infer T> ? T : V;

async function resolve<I extends object>(inputs: I, context: Context): Promise<Resolved<I>> {
  const entries = Object.entries(inputs).map(async ([name, input]) => [
    name,
    input instanceof Task ? await context.get(input) : input,
  ]);
  return Object.fromEntries(await Promise.all(entries)) as Resolved<I>;
}

/** A value that exists already. `identity` is a small JSON value that tells it from any other. */
export const constant = <T>(identity: unknown, value: T): Task<T> =>
  new Task('constant', identity, () => Promise.resolve(value), false);

type Job = (input: never, progress: Progress) => unknown;

/** The jobs whose modules have been loaded, by name. */
export const jobs = new Map<string, Job>();

/**
 * Defines heavy work: a pure function from one plain value to another, which the executor runs. A worker finds it by
 * its name, so its module must be among those of `engine/jobs.ts`. `label` is the stage that the user is shown.
 */
export function defineJob<I extends object, T>(
  name: string,
  compute: (inputs: I, progress: Progress) => T,
): (label: string, inputs: Inputs<I>) => Task<T> {
  if (jobs.has(name)) throw new Error(`The job “${name}” is defined twice.`);
  jobs.set(name, compute);
  return (label, inputs) =>
    new Task(
      name,
      inputs,
      async (context) =>
        ((await context.recall()) ??
          (await context.execute(name, await resolve(inputs, context), label))) as T,
    );
}

const stepNames = new Set<string>();

/**
 * Defines light work, done where the engine runs. `compute` may return another task, to let one result decide what
 * is worked out next. A name can be defined only once, which keeps every definition at module level, where it
 * cannot close over a value that its key lacks.
 */
export function defineStep<I extends object, T>(
  name: string,
  compute: (inputs: I) => T | Task<T>,
): (inputs: Inputs<I>) => Task<T> {
  if (stepNames.has(name)) throw new Error(`The step “${name}” is defined twice.`);
  stepNames.add(name);
  return (inputs) =>
    new Task(`step ${name}`, inputs, async (context) => {
      const result = compute((await resolve(inputs, context)) as I);
      return result instanceof Task ? context.get(result) : result;
    });
}

/** Several tasks side by side. */
export const all = <T>(tasks: Task<T>[]): Task<T[]> =>
  new Task('all', tasks, (context) => Promise.all(tasks.map((task) => context.get(task))));

export const gather = <I extends object>(inputs: I): Task<Resolved<I>> =>
  new Task('gather', inputs, (context) => resolve(inputs, context));

/** One part of a task's result. */
export const partOf = <T, K extends keyof T>(whole: Task<T>, part: K | Task<K>): Task<T[K]> =>
  new Task('part', [whole, part], async (context) => {
    const [value, key] = await Promise.all([
      context.get(whole),
      part instanceof Task ? context.get(part) : part,
    ]);
    return value[key];
  });

/** A task's result, or nothing where the data does not allow it. */
export const unlessRefused = <T>(task: Task<T>): Task<T | undefined> =>
  new Task('unless refused', task, (context) =>
    context.get(task).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error))),
  );
