import { Arena, type Matrix } from '../../kernels';
import type { Rng } from '../random';
import { isOutOfMemory, Refusal } from '../refusal';

/** Runs a job with kernels and memory of its own. `remedy` says what to reduce if there is too little. */
export function withArena<T>(job: string, remedy: string, work: (arena: Arena) => T): T {
  try {
    return work(new Arena());
  } catch (cause) {
    if (!isOutOfMemory(cause)) throw cause;
    throw new Refusal(`${job} ran out of memory. Use ${remedy}, or a smaller dataset.`, { cause });
  }
}

const initialLimit = 0.1 * Math.sqrt(3);

/** A vector for each count: uniform on ±`initialLimit`, or 0 where the count is 0 and there is nothing to learn from. */
export function randomFactors(
  arena: Arena,
  counts: Int32Array,
  size: number,

  rng: Rng,
): Matrix {
  const factors = arena.matrix(counts.length, size);
  arena.kernels.seedRandom(rng.int(2 ** 32), rng.int(2 ** 32));
  counts.forEach((count, row) => {
    if (count > 0) arena.kernels.fillUniform(factors.at + row * factors.stride, size, initialLimit);
  });
  return factors;
}
