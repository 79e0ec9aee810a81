import { proxy, wrap, type Endpoint, type Remote } from 'comlink';
import { Refusal } from '../../core/refusal';
import type { Executor } from './engine';
import type { JobReply, runJob } from './runJob';

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
}

/** Starts a worker that exposes `runJob`, and calls `onCrash` if it dies. */
export type Spawn = (onCrash: () => void) => Thread;

interface Member {
  thread: Thread;
  run: Remote<typeof runJob>;
  /** Comlink's calls never settle once their worker is gone, so the pool fails them itself. */
  fail?: (error: unknown) => void;
  idleTimer?: ReturnType<typeof setTimeout>;
}

/** Short jobs that answer a click or a drag, and so go ahead of any training that waits. */
const urgent = new Set(['examples']);

/** An idle worker is ended after this many milliseconds, which gives its memory back. */
const idleLife = 5000;

/**
 * Runs jobs on up to `size` workers, in the order asked. A job is cancelled by ending its worker. `prepare` readies
 * an input for sending, once a worker is free for it.
 */
export function createPool(
  spawn: Spawn,
  size: number,
  prepare = (input: unknown) => Promise.resolve(input),
): { execute: Executor; warm(): void; close(): void } {
  const members = new Set<Member>();
  const queue: (() => void)[] = [];
  let busy = 0;

  function stopWorker(member: Member): void {
    clearTimeout(member.idleTimer);
    members.delete(member);
    member.thread.terminate();
  }

  function startWorker(): Member {
    const thread = spawn(() => {
      stopWorker(member);
      member.fail?.(
        new Error('A background worker stopped. It may have run out of memory, or failed to load.'),
      );
    });
    const member: Member = { thread, run: wrap<typeof runJob>(thread.endpoint) };
    members.add(member);
    return member;
  }

  const execute: Executor = async (name, input, progress, signal) => {
    if (busy < size) busy++;
    else await new Promise<void>((start) => (urgent.has(name) ? queue.unshift(start) : queue.push(start)));
    let member: Member | undefined;
    const abort = () => member?.fail?.(signal.reason);
    try {
      signal.throwIfAborted();
      progress(0);
      const prepared = await prepare(input);
      signal.throwIfAborted();
      const worker = (member = [...members].find(({ fail }) => !fail) ?? startWorker());
      clearTimeout(worker.idleTimer);
      signal.addEventListener('abort', abort);

      const reply = await new Promise<JobReply>((resolve, reject) => {
        worker.fail = reject;
        worker.run(name, prepared, proxy(progress)).then(resolve, reject);
      }).catch((error: unknown) => {
        stopWorker(worker);
        throw error;
      });
      worker.fail = undefined;
      worker.idleTimer = setTimeout(() => stopWorker(worker), idleLife);
      if ('refusal' in reply) throw new Refusal(reply.refusal);
      return reply.value;
    } finally {
      signal.removeEventListener('abort', abort);
      const next = queue.shift();
      if (next) next();
      else busy--;
    }
  };

  return {
    execute,
    /** Starts workers ahead of need, so that they load while something else does. */
    warm: () => {
      while (members.size < Math.min(size, 2)) startWorker();
    },
    close: () => members.forEach(stopWorker),
  };
}
