import { weightedGram } from '../../kernels';
import { solve } from '../cholesky';
import { sigmoid } from '../logistic';
import { dot } from '../portfolio/moments';

/** An example's first feature is the constant 1. */
export interface Example {
  features: Float32Array;
  hit: boolean;
}

/** Gives each feature a mean of 0 and a deviation of 1, in place. The result turns coefficients back to the old units. */
export function standardise(examples: Example[]): (fitted: number[]) => number[] {
  const size = examples[0].features.length;
  const [centre, squares] = [new Float64Array(size), new Float64Array(size)];
  for (const { features } of examples) for (let i = 1; i < size; i++) centre[i] += features[i];
  for (let i = 1; i < size; i++) centre[i] /= examples.length;
  for (const { features } of examples)
    for (let i = 1; i < size; i++) squares[i] += (features[i] - centre[i]) * (features[i] - centre[i]);
  const spread = squares.map((sum, i) =>
    i ? Math.max(1e-6, Math.sqrt(sum / (examples.length - 1)) || 0) : 1,
  );
  for (const { features } of examples)
    for (let i = 1; i < size; i++) features[i] = (features[i] - centre[i]) / spread[i];
  return (fitted) => {
    const slopes = fitted.map((value, i) => value / spread[i]);
    return slopes.with(0, slopes[0] - dot(slopes, centre));
  };
}

/** Keeps the intercept finite when there is no hit at all. */
const interceptRidge = 0.01;

/**
 * Logistic regression with the penalty ridge·‖β‖²/2 on all but the intercept, by Newton's method. Long steps
 * are shortened, as a full one can overshoot into the flat tails and never return.
 */
export function fitLogistic(examples: Example[], ridge: number, start: number[]): number[] {
  const size = start.length;
  const rows = examples.map(({ features }) => features);
  const weights = new Float64Array(examples.length);
  const penalty = (i: number) => (i ? ridge : interceptRidge);
  let coefficients = start;
  for (let iteration = 0; iteration < 50; iteration++) {
    const gradient = coefficients.map((value, i) => penalty(i) * value);
    for (let k = 0; k < rows.length; k++) {
      const features = rows[k];
      let logOdds = 0;
      for (let i = 0; i < size; i++) logOdds += coefficients[i] * features[i];
      const p = sigmoid(logOdds);
      const miss = p - Number(examples[k].hit);
      for (let i = 0; i < size; i++) gradient[i] += miss * features[i];
      weights[k] = p * (1 - p);
    }
    // The curvature only steers the steps, so single precision does not move where they end.
    const hessian = weightedGram(rows, weights, size).map((row, i) => row.with(i, row[i] + penalty(i)));
    const step = solve(hessian, gradient);
    const length = Math.sqrt(dot(step, step));
    coefficients = coefficients.map((value, i) => value - step[i] / Math.max(1, length));
    // Convergence is quadratic, so the next step would be about the square of this one.
    if (length < 3e-3) break;
  }
  return coefficients;
}
