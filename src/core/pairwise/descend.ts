import { sum } from 'd3';
import type { SgdSettings } from '../parameters';
import type { Progress } from '../progress';
import { permutation, type Rng } from '../random';
import { Diverged } from '../refusal';
import type { Comparisons, Visit } from './comparisons';

const initialSpread = 0.1;
/** Sound parameters stay within a few units of 0. */
const divergedLimit = 1e4;

/** A vector for each count: small and random, or 0 where the count is 0 and there is nothing to learn from. */
export function initialVectors(counts: Int32Array, size: number, rng: Rng): Float32Array {
  const limit = initialSpread * Math.sqrt(3);
  return new Float32Array(counts.length * size).map((_, at) =>
    counts[Math.floor(at / size)] ? limit * (2 * rng.float() - 1) : 0,
  );
}

/** Runs the epochs of stochastic gradient descent, and stops if a parameter in `model` runs away. */
export function descend<T extends object>(
  name: string,
  model: T,
  { epochs, rate }: SgdSettings,
  runEpoch: () => void,
  progress: Progress,
): T {
  const parameters = Object.values(model).filter((part) => part instanceof Float32Array);
  for (let epoch = 1; epoch <= epochs; epoch++) {
    runEpoch();
    for (const values of parameters) {
      for (let at = 0; at < values.length; at++) {
        if (!(Math.abs(values[at]) < divergedLimit))
          throw new Diverged(
            `Diverged at epoch ${epoch}: ${name}'s learning rate of ${rate} is too high. Lower it.`,
          );
      }
    }
    progress(epoch / epochs);
  }
  return model;
}

const mostRounds = 64;

/** Visits every comparison once. Users take many short turns, so that the last of them does not drag the items along. */
export function sweep(comparisons: Comparisons, visit: Visit, rng: Rng): void {
  const { users, counts } = comparisons;
  const rounds = Math.min(mostRounds, Math.ceil(sum(counts) / users));
  const order = permutation(users, rng);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < users; turn++) {
      const user = order[turn];
      // Each user starts at another point, which spreads those with few comparisons over the rounds.
      const part = (round + turn) % rounds;
      const from = Math.floor((counts[user] * part) / rounds);
      const to = Math.floor((counts[user] * (part + 1)) / rounds);
      if (from < to) comparisons.each(user, visit, from, to);
    }
  }
}
