import { inverse } from '../cholesky';
import { dot } from '../portfolio/moments';

/** A belief about a user's factor vector. */
export interface Gaussian {
  mean: number[];
  covariance: number[][];
}

/** A Gaussian in the form in which evidence adds up: C⁻¹ and C⁻¹·mean. */
export interface Information {
  precision: number[][];
  shift: number[];
}

export const isotropic = (mean: number[], variance: number): Information => ({
  precision: mean.map((_, i) => mean.map((_, j) => (i === j ? 1 / variance : 0))),
  shift: mean.map((value) => value / variance),
});

/**
 * Bayesian linear regression (Zhang et al. 2013, Eq. 14): the belief after seeing each target as
 * row·vector plus noise of variance `noise`.
 */
export function posterior(
  prior: Information,
  rows: ArrayLike<number>[],
  targets: ArrayLike<number>,
  noise: number,
): Gaussian {
  const { precision, shift } = withEvidence(prior, rows, targets, noise);
  const covariance = inverse(precision);
  return { mean: covariance.map((row) => dot(row, shift)), covariance };
}

export function withEvidence(
  prior: Information,
  rows: ArrayLike<number>[],
  targets: ArrayLike<number>,
  noise: number,
): Information {
  const size = prior.shift.length;
  const gram = new Float64Array(size * size);
  const moment = new Float64Array(size);
  for (let k = 0; k < rows.length; k++) {
    const row = rows[k];
    for (let i = 0; i < size; i++) {
      const entry = row[i];
      moment[i] += entry * targets[k];
      for (let j = 0; j <= i; j++) gram[i * size + j] += entry * row[j];
    }
  }
  return {
    precision: prior.precision.map((row, i) =>
      row.map((value, j) => value + gram[Math.max(i, j) * size + Math.min(i, j)] / noise),
    ),
    shift: prior.shift.map((value, i) => value + moment[i] / noise),
  };
}

/** The mean and standard deviation of vector·row (Zhang et al. 2013, Eq. 16). */
export function project(
  { mean, covariance }: Gaussian,
  row: ArrayLike<number>,
): { mu: number; sigma: number } {
  let mu = 0;
  let variance = 0;
  for (let i = 0; i < mean.length; i++) {
    const line = covariance[i];
    let spread = 0;
    for (let j = 0; j < line.length; j++) spread += line[j] * row[j];
    mu += mean[i] * row[i];
    variance += row[i] * spread;
  }
  return { mu, sigma: Math.sqrt(Math.max(0, variance)) };
}

/** The "average user": the mean of the posterior means, and the mean of the posterior covariances. */
export function averageBelief(users: number[], size: number, beliefOf: (user: number) => Gaussian): Gaussian {
  const mean = new Array<number>(size).fill(0);
  const covariance = mean.map(() => [...mean]);
  for (const user of users) {
    const belief = beliefOf(user);
    for (let i = 0; i < size; i++) {
      mean[i] += belief.mean[i] / users.length;
      for (let j = 0; j < size; j++) covariance[i][j] += belief.covariance[i][j] / users.length;
    }
  }
  return { mean, covariance };
}
