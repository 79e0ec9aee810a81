import { useEffect, useMemo, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { Task } from '../engine/runtime/task';
import { engine } from '../workers/engine';
import { useSession } from './session';

export interface TaskState<T, Args = unknown> {
  /** The newest result to arrive, which is `stale` while it answers earlier arguments. */
  value?: T;
  args?: Args;
  stale: boolean;
  error?: Error;
}

/**
 * The result of `build(...args)`, which may give nothing to ask for no work. Work that nobody waits for any
 * more is stopped, and late replies are dropped. `build` and `args` must keep their identity between renders.
 */
export function useTask<Args extends unknown[], T>(
  build: (...args: Args) => Task<T> | undefined,
  ...current: Args
): TaskState<T, Args> {
  const args = useShallow((values: Args) => values)(current);
  const attempt = useSession((session) => session.attempt);
  const task = useMemo(() => {
    try {
      return build(...args);
    } catch (error) {
      return error as Error;
    }
  }, [build, args]);
  const key = task instanceof Task ? task.key : undefined;
  const [arrived, setArrived] = useState<{ key: string; value: T; args: Args }>();
  const [failure, setFailure] = useState<{ key: string; attempt: number; error: Error }>();

  useEffect(() => {
    if (!(task instanceof Task)) return;
    const interest = new AbortController();
    const { signal } = interest;
    engine.get(task, signal).then(
      (value) => signal.aborted || setArrived({ key: task.key, value, args }),
      (error: Error) => signal.aborted || setFailure({ key: task.key, attempt, error }),
    );
    return () => interest.abort();
  }, [task, args, attempt]);

  if (!task) return { stale: false };
  const ready = task instanceof Task && (arrived?.key === key ? arrived : engine.peek(task));
  if (ready) return { value: ready.value, args, stale: false };
  const error =
    task instanceof Task ? failure?.key === key && failure?.attempt === attempt && failure.error : task;
  return error
    ? { stale: false, error }
    : { value: arrived?.value, args: arrived?.args, stale: Boolean(arrived) };
}

/** Without a stale result, for views that cannot show one: it may have other rows and measures. */
export const fresh = <T, Args>(state: TaskState<T, Args>): TaskState<T, Args> =>
  state.stale ? { stale: false } : state;
