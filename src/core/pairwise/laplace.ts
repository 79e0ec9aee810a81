import { inverse, solve } from '../cholesky';
import { mean, range, sum } from 'd3';
import { project, withEvidence, type Gaussian, type Information } from '../estimators/gaussian';
import { vectorsOf } from '../estimators/pmf';
import { cosine } from '../estimators/similarity';
import type { Factors } from '../models/model';
import { dot } from '../portfolio/moments';
import type { Estimates } from '../portfolio/portfolio';
import { crossEntropy, sigmoid } from '../logistic';

/** The items, held fixed, and what is believed of a user who has compared nothing. */
export interface TasteSpace {
  /** Both are centred on the mean item. */
  bias: number[];
  vectors: number[][];
  prior: Gaussian;
}

export interface Comparison {
  first: number;
  second: number;
  /** 1 if `first` won, 0 if `second` won, 0.5 for a tie. */
  outcome: number;
  /** How many independent comparisons it is worth; 1 by default. */
  weight?: number;
}

const meanVector = (vectors: ArrayLike<number>[], size: number) =>
  range(size).map((k) => mean(vectors, (vector) => vector[k]) ?? 0);

/** The mean and covariance of some vectors. A little is added to the diagonal, as there may be few of them. */
function spreadOf(vectors: ArrayLike<number>[], size: number): Gaussian {
  const centre = meanVector(vectors, size);
  const scatter = centre.map((a, i) =>
    centre.map((b, j) => mean(vectors, (vector) => (vector[i] - a) * (vector[j] - b)) ?? 0),
  );
  const floor = 1e-6 + (0.01 * sum(scatter, (row, i) => row[i])) / size;
  return { mean: centre, covariance: scatter.map((row, i) => row.with(i, row[i] + floor)) };
}

/** The prior is the spread of the `trained` users' vectors. */
export function tasteSpace({ size, user, item, bias }: Required<Factors>, trained: number[]): TasteSpace {
  const [tastes, vectors] = [vectorsOf(user, size), vectorsOf(item, size)];
  const [centre, meanBias] = [meanVector(vectors, size), mean(bias) ?? 0];
  return {
    bias: Array.from(bias, (value) => value - meanBias),
    vectors: vectors.map((vector) => centre.map((middle, k) => vector[k] - middle)),
    prior: spreadOf(
      trained.map((index) => tastes[index]),
      size,
    ),
  };
}

function informationOf({ mean: centre, covariance }: Gaussian): Information {
  const skewed = inverse(covariance);
  const precision = skewed.map((row, i) => row.map((value, j) => (value + skewed[j][i]) / 2));
  return { precision, shift: precision.map((row) => dot(row, centre)) };
}

export const difference = (a: number[], b: number[]): number[] => a.map((value, k) => value - b[k]);

const mostSteps = 50;

/**
 * Laplace's approximation to the belief about a user's vector. Its mean is the posterior mode, found by Newton's
 * method, and its precision is the prior's plus Σ p(1 − p)·ddᵀ, with d = qᵢ − qⱼ and p = σ(r̂).
 */
export function beliefFinder({ bias, vectors, prior }: TasteSpace): (seen: Comparison[]) => Gaussian {
  const start = informationOf(prior);
  return (seen) => {
    const rows = seen.map(({ first, second }) => difference(vectors[first], vectors[second]));
    const marginAt = (taste: number[], k: number) =>
      bias[seen[k].first] - bias[seen[k].second] + dot(rows[k], taste);
    const loss = (taste: number[]) =>
      sum(seen, ({ outcome, weight = 1 }, k) => weight * crossEntropy(marginAt(taste, k), outcome)) +
      sum(taste, (value, i) => value * (dot(start.precision[i], taste) / 2 - start.shift[i]));

    // A Newton step is a linear regression with each row weighted by √(p(1 − p)).
    function newton(taste: number[]): Information {
      const targets: number[] = [];
      const weighted = rows.map((row, k) => {
        const { outcome, weight = 1 } = seen[k];
        const chance = sigmoid(marginAt(taste, k));
        const scale = Math.sqrt(Math.max(weight * chance * (1 - chance), 1e-12));
        targets.push(scale * dot(row, taste) + (weight * (outcome - chance)) / scale);
        return row.map((value) => scale * value);
      });
      return withEvidence(start, weighted, targets, 1);
    }

    let taste = prior.mean;
    for (let step = 1; ; step++) {
      const { precision, shift } = newton(taste);
      const next = solve(precision, shift);
      const move = difference(next, taste);
      if (dot(move, move) < 1e-10 || step === mostSteps)
        return { mean: next, covariance: inverse(precision) };
      const along = (share: number) => taste.map((value, k) => value + share * move[k]);
      const before = loss(taste);
      let share = 1;
      while (share > 1e-6 && loss(along(share)) > before) share /= 2;
      taste = along(share);
    }
  };
}

/**
 * μ is an item's mean margin over the other items (Kalloori and Li, Eq. 6), σ is the doubt about it under `belief`,
 * and ρ is the cosine of the centred item vectors.
 */
export function estimateItems(
  { bias, vectors }: TasteSpace,
  belief: Gaussian,
  items: ArrayLike<number>,
): Estimates {
  const withoutItself = bias.length / Math.max(1, bias.length - 1);
  const projected = Array.from(items, (item) => project(belief, vectors[item]));
  return {
    mu: projected.map(({ mu }, k) => withoutItself * (bias[items[k]] + mu)),
    sigma: projected.map(({ sigma }) => withoutItself * sigma),
    correlation: (i, j) => cosine(vectors[items[i]], vectors[items[j]]),
  };
}
