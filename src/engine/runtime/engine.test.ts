import { expose } from 'comlink';
import { afterEach, expect, test, vi } from 'vitest';
import { Refusal } from '../../core/refusal';
import { sliceOf, tableOf } from '../../testing/tinySlices';
import { defaultSettings } from '../settings/settings';
import { Cancelled, Engine } from './engine';
import { createPool } from './pool';
import { runJob } from './runJob';
import { all, defineJob, defineStep } from './task';

afterEach(() => vi.useRealTimers());

const job = defineJob('step', () => {});
const step = (id, after) => job('Working', { id, after });

/** An executor whose jobs end when the test says so. */
function manualExecutor() {
  const calls = [];
  const execute = (_, { id }, __, signal) =>
    new Promise((finish, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      calls.push({ id, finish, signal });
    });
  return { calls, execute };
}

test('a task runs once, and a change reruns only what follows it', async () => {
  const ran = [];
  const engine = new Engine(async (_, { id }) => ran.push(id));
  await engine.get(all([step('lists', step('split')), step('risk', step('split'))]));
  await engine.get(all([step('other lists', step('split')), step('risk', step('split'))]));
  expect(ran).toEqual(['split', 'lists', 'risk', 'other lists']);
});

test('a step cannot be defined where it could close over a value, nor take an input that no key can tell apart', () => {
  const closing = (value) => defineStep('closing', () => value);
  closing(1);
  expect(() => closing(2)).toThrow('defined twice');
  expect(() => step(new Map([[1, 2]]))).toThrow('not a plain value');
});

test('past its budget, the engine forgets the least recently used result, and counts shared memory once', async () => {
  const engine = new Engine(async () => new Uint8Array(100), { budget: 250 });
  await engine.get(step('a'));
  await engine.get(step('b'));
  await engine.get(all([step('b'), step('b')]));
  await engine.get(step('a'));
  await engine.get(step('c'));
  expect(['a', 'b', 'c'].map((id) => Boolean(engine.peek(step(id))))).toEqual([true, false, true]);
});

test('with a cache, a new engine runs no job again, and only the last jobs are kept', async () => {
  const [kept, ran] = [new Map(), []];
  const cache = { read: async (key) => kept.get(key), write: (key, value) => kept.set(key, value) };
  const answer = all([step('scores', all([step('lists')])), step('plot')]);
  const visit = () => new Engine(async (_, { id }) => ran.push(id) && id, { cache }).get(answer);
  expect([await visit(), await visit()]).toEqual(Array(2).fill(['scores', 'plot']));
  expect(ran).toHaveLength(3);
  expect(new Set(kept.values())).toEqual(new Set(['plot', 'scores']));
});

test('work stops when nobody waits for it, and goes on while somebody does', async () => {
  vi.useFakeTimers();
  const { calls, execute } = manualExecutor();
  const engine = new Engine(execute);
  const leaving = new AbortController();
  const dropped = engine.get(all([step('own'), step('shared')]), leaving.signal).catch((error) => error);
  const kept = engine.get(step('shared'));
  await vi.advanceTimersByTimeAsync(0);
  leaving.abort();
  await vi.advanceTimersByTimeAsync(1000);
  expect(calls.map(({ id, signal }) => [id, signal.aborted])).toEqual([
    ['own', true],
    ['shared', false],
  ]);
  calls[1].finish('done');
  expect([await dropped, await kept]).toEqual([expect.any(Cancelled), 'done']);
});

/** A pool of stand-in workers in this thread, which run `work` in place of `runJob`. */
function poolOf(size, work) {
  const threads = [];
  const pool = createPool((crash) => {
    const { port1, port2 } = new MessageChannel();
    expose(work, port2);
    threads.push({ endpoint: port1, terminate: vi.fn(() => port1.close()), crash });
    return threads.at(-1);
  }, size);
  return { pool, threads, engine: new Engine(pool.execute) };
}

const endlessIfAsked = (_, { id }) => (id === 'endless' ? new Promise(() => {}) : { value: id });

test('cancelling ends the worker, and what was cancelled stays so until it is resumed', async () => {
  const { pool, threads, engine } = poolOf(1, endlessIfAsked);
  const results = Promise.allSettled([engine.get(step('endless')), engine.get(step('queued'))]);
  await vi.waitUntil(() => threads.length);
  engine.cancel();
  expect((await results).map(({ reason }) => reason)).toEqual([expect.any(Cancelled), expect.any(Cancelled)]);
  expect(threads[0].terminate).toHaveBeenCalled();
  await expect(engine.get(all([step('queued')]))).rejects.toThrow(Cancelled);
  expect(await engine.get(step('other'))).toBe('other');
  engine.resume();
  expect(await engine.get(step('queued'))).toBe('queued');
  pool.close();
});

test('a worker that dies fails its job with a message, and no other', async () => {
  const { pool, threads, engine } = poolOf(1, endlessIfAsked);
  const [lost, next] = ['endless', 'next'].map((id) => engine.get(step(id)));
  await vi.waitUntil(() => threads.length);
  threads[0].crash();
  await expect(lost).rejects.toThrow('may have run out of memory');
  expect(await next).toBe('next');
  pool.close();
});

const { pop } = defaultSettings;

test.each([
  [
    'a kernel',
    'recommend',
    { known: sliceOf(tableOf(3, 3, () => 5)), depth: 2 ** 40, model: 'pop', parameters: pop },
  ],
  ['an array', 'rerank', { reranker: 'Greedy', portfolios: { fallback: [0], n: 2 ** 40 } }],
])('running out of memory in %s is a refusal that says what to do', async (_, name, input) => {
  const { pool } = poolOf(1, runJob);
  const failure = pool.execute(name, input, () => {}, new AbortController().signal);
  await expect(failure).rejects.toThrow(Refusal);
  await expect(failure).rejects.toThrow(/out of memory\. Use /i);
  pool.close();
});
