import { transfer } from 'comlink';
import type { Progress } from '../../core/progress';
import { isOutOfMemory, Refusal } from '../../core/refusal';
import { findJob } from '../jobs';
import { buffersOf } from './buffers';

export type JobReply = { value: unknown } | { refusal: string };

const reportEvery = 100;

/** What a worker exposes. Errors lose their class between threads, so expected failures return as values. */
export async function runJob(name: string, input: unknown, progress: Progress): Promise<JobReply> {
  let reported = performance.now();
  const throttled: Progress = (share) => {
    if (performance.now() - reported < reportEvery) return;
    reported = performance.now();
    progress(share);
  };
  try {
    const value = (await findJob(name))(input, throttled);
    return transfer(
      { value },
      [...buffersOf(value)].filter((buffer) => buffer instanceof ArrayBuffer),
    );
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    if (isOutOfMemory(error)) {
      return { refusal: 'Out of memory. Use fewer factors, a shorter list, or fewer users and items.' };
    }
    throw error;
  }
}
