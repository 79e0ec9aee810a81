/** The items' rewards μ and their covariance Σ. */
export interface ItemMoments {
  mu: number[];
  covariance: number[][];
}

/** A portfolio's reward and the square of its risk. */
export interface Moments {
  mean: number;
  variance: number;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** wᵀμ and wᵀΣw (Zhang et al. 2013, Eq. 3 and 4). */
export function momentsOf({ mu, covariance }: ItemMoments, weights: ArrayLike<number>): Moments {
  const spread = covariance.map((row) => dot(row, weights));
  return { mean: dot(mu, weights), variance: Math.max(0, dot(spread, weights)) };
}

/** Σᵢⱼ = ρᵢⱼσᵢσⱼ. */
export const covarianceOf = (sigma: number[], correlation: number[][]): number[][] =>
  correlation.map((row, i) => row.map((rho, j) => rho * (sigma[i] * sigma[j])));

export const risk = ({ variance }: Moments): number => Math.sqrt(variance);

/** Utility μ − bσ² (Zhang et al. 2013, Eq. 17 and 24). */
export const quadraticUtility = ({ mean, variance }: Moments, b: number): number => mean - b * variance;
