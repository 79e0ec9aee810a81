import type { JobName, Jobs } from '../jobs';

export interface Context {
  get<T>(task: Task<T>): Promise<T>;
  /** Runs a job on the executor. `label` is the stage that the user is shown. */
  execute(name: JobName, input: unknown, label: string): Promise<unknown>;
}

/** A pure piece of work. Tasks with equal keys have equal results, so the engine runs each key once. */
export class Task<T> {
  readonly key: string;
  readonly run: (context: Context) => Promise<T>;
  /** False if the result is owned elsewhere, so that caching it would only keep it alive. */
  readonly cached: boolean;

  constructor(description: string, run: (context: Context) => Promise<T>, cached = true) {
    this.key = shorten(description);
    this.run = run;
    this.cached = cached;
  }
}

/** A key names its inputs by their keys, which would grow with every step if they were spelled out. */
const keys = new Map<string, string>();

function shorten(description: string): string {
  if (!keys.has(description)) keys.set(description, `#${keys.size}`);
  return keys.get(description)!;
}

const describe = (name: string, inputs: unknown) =>
  name + JSON.stringify(inputs, (_, value: unknown) => (value instanceof Task ? { task: value.key } : value));

/** Each input is a small JSON value, or the task that makes it. */
export type Inputs<T> = { [K in keyof T]: T[K] | Task<T[K]> };
type Resolved<I> = { [K in keyof I]: Outcome<I[K]> };
type Outcome<V> = V extends Task<infer T> ? T : V;

async function resolve<I extends object>(inputs: I, context: Context): Promise<Resolved<I>> {
  const entries = Object.entries(inputs).map(async ([name, input]) => [
    name,
    input instanceof Task ? await context.get(input) : input,
  ]);
  return Object.fromEntries(await Promise.all(entries)) as Resolved<I>;
}

/** A value that exists already, known by a fingerprint. */
export const given = <T>(fingerprint: string, value: T): Task<T> =>
  new Task(`given ${fingerprint}`, () => Promise.resolve(value), false);

/** Heavy work, done by the executor. */
export function job<N extends JobName>(
  name: N,
  label: string,
  inputs: Inputs<Parameters<Jobs[N]>[0]>,
): Task<ReturnType<Jobs[N]>> {
  return new Task(
    describe(name, inputs),
    async (context) =>
      (await context.execute(name, await resolve(inputs, context), label)) as ReturnType<Jobs[N]>,
  );
}

/**
 * Light work, done where the engine runs. `compute` may depend only on what `name` and `inputs` fix. It may
 * return another task, to let one result decide what is worked out next.
 */
export function derive<I extends object, T>(
  name: string,
  inputs: I,
  compute: (inputs: Resolved<I>) => T | Task<T>,
): Task<T> {
  return new Task(describe(`derive ${name}`, inputs), async (context) => {
    const result = compute(await resolve(inputs, context));
    return result instanceof Task ? context.get(result) : result;
  });
}

/** Several tasks side by side. */
export const all = <T>(tasks: Task<T>[]): Task<T[]> =>
  new Task(describe('all', tasks), (context) => Promise.all(tasks.map((task) => context.get(task))));

export const gather = <I extends object>(inputs: I): Task<Resolved<I>> =>
  derive('gather', inputs, (values) => values);
