import { conjugateGradient, leastSquares, type Arena, type Matrix, type Penalty } from '../../kernels';
import { itemCounts, rowCount, transpose, type Ratings } from '../data/sparse';
import type { Progress } from '../progress';
import type { Rng } from '../random';
import { Refusal } from '../refusal';
import { randomFactors, withArena } from './arena';
import type { Factors } from './model';

interface Alternation extends Penalty {
  name: string;
  factors: number;
  iterations: number;
  shrinkTo: 'zero' | 'mean';
}

/** With a confidence and more factors than this, conjugate gradients take the place of exact solutions. */
const mostExactFactors = 32;

/** The mean of the vectors whose row has a target. */
function meanVector(arena: Arena, { at, rows, size, width }: Matrix, targets: Ratings): Float32Array {
  const vectors = arena.floats(at, rows * width);
  const sum = new Float64Array(size);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (rowCount(targets, row) === 0) continue;
    for (let k = 0; k < size; k++) sum[k] += vectors[row * width + k];
    count++;
  }
  return Float32Array.from(sum, (total) => total / Math.max(1, count));
}

export interface AlsFactors extends Factors {
  /** The items' rows as they were when the users' were last solved for. */
  solvedAgainst: Float32Array;
}

/** Alternating least squares: from random item vectors, each iteration solves for all users and then all items. */
export function alternate(targets: Ratings, settings: Alternation, rng: Rng, progress: Progress): AlsFactors {
  const { name, factors, iterations, shrinkTo, regularisation, confidence } = settings;
  return withArena(name, 'fewer factors', (arena) => {
    const user = arena.matrix(targets.users, factors);
    const item = randomFactors(arena, itemCounts(targets), factors, rng);
    const half = (rows: Ratings, fixed: Matrix, solved: Matrix) => {
      if (confidence !== undefined && factors > mostExactFactors) {
        return conjugateGradient(arena, rows, fixed, solved, { regularisation, confidence });
      }
      const solve = leastSquares(arena, rows, fixed, solved, settings);
      return () => solve(shrinkTo === 'mean' ? meanVector(arena, solved, rows) : undefined);
    };
    const halves = [half(targets, item, user), half(transpose(targets), user, item)];
    let solvedAgainst: Float32Array = new Float32Array();
    for (let iteration = 1; iteration <= iterations; iteration++) {
      if (iteration === iterations) solvedAgainst = arena.take(item);
      if (!halves.every((solve) => solve() === 'solved')) {
        throw new Refusal(
          `Diverged at iteration ${iteration}: ${name}'s regularisation of ${regularisation} is too low. Raise it.`,
        );
      }
      progress(iteration / iterations);
    }
    return { size: factors, user: arena.take(user), item: arena.take(item), solvedAgainst };
  });
}
