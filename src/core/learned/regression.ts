import { deviation, mean, range } from 'd3';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { sigmoid } from '../logistic';
import { dot } from '../portfolio/moments';

/** An example's first feature is the constant 1. */
export interface Example {
  features: Float32Array;
  hit: boolean;
}

/** Gives each feature a mean of 0 and a deviation of 1, in place. The result turns coefficients back to the old units. */
export function standardise(examples: Example[]): (fitted: number[]) => number[] {
  const columns = range(examples[0].features.length);
  const centre = columns.map((i) => (i ? mean(examples, ({ features }) => features[i])! : 0));
  const spread = columns.map((i) =>
    i ? Math.max(1e-6, deviation(examples, ({ features }) => features[i]) ?? 0) : 1,
  );
  for (const { features } of examples)
    for (const i of columns) features[i] = (features[i] - centre[i]) / spread[i];
  return (fitted) => {
    const slopes = fitted.map((value, i) => value / spread[i]);
    return slopes.with(0, slopes[0] - dot(slopes, centre));
  };
}

/** Keeps the intercept finite when there is no hit at all. */
const interceptRidge = 0.01;

/** The lower triangle of Σ weight·xxᵀ. It takes four examples at a time, as this is most of a fit's work. */
function weightedProducts(examples: Example[], weights: Float64Array, size: number): Float64Array {
  const sums = new Float64Array(size * size);
  const none = new Float32Array(size);
  for (let k = 0; k < examples.length; k += 4) {
    const [a, b, c, d] = [0, 1, 2, 3].map((step) => examples[k + step]?.features ?? none);
    const [wa, wb, wc, wd] = [0, 1, 2, 3].map((step) => weights[k + step] ?? 0);
    for (let i = 0; i < size; i++) {
      const ai = wa * a[i],
        bi = wb * b[i],
        ci = wc * c[i],
        di = wd * d[i];
      for (let j = 0; j <= i; j++) sums[i * size + j] += ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
    }
  }
  return sums;
}

/**
 * Logistic regression with the penalty ridge·‖β‖²/2 on all but the intercept, by Newton's method. Long steps
 * are shortened, as a full one can overshoot into the flat tails and never return.
 */
export function fitLogistic(examples: Example[], ridge: number, start: number[]): number[] {
  const size = start.length;
  let coefficients = start;
  for (let iteration = 0; iteration < 50; iteration++) {
    const gradient = coefficients.map((value, i) => (i ? ridge : interceptRidge) * value);
    const weights = new Float64Array(examples.length);
    examples.forEach(({ features, hit }, k) => {
      const p = sigmoid(dot(coefficients, features));
      const miss = p - Number(hit);
      for (let i = 0; i < size; i++) gradient[i] += miss * features[i];
      weights[k] = p * (1 - p);
    });
    const curvature = weightedProducts(examples, weights, size);
    const hessian = new Matrix(size, size);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++)
        hessian.set(i, j, curvature[i * size + j]).set(j, i, curvature[i * size + j]);
      hessian.set(i, i, curvature[i * size + i] + (i ? ridge : interceptRidge));
    }
    const step = new CholeskyDecomposition(hessian).solve(Matrix.columnVector(gradient)).getColumn(0);
    const length = Math.sqrt(dot(step, step));
    coefficients = coefficients.map((value, i) => value - step[i] / Math.max(1, length));
    // Convergence is quadratic, so the next step would be about the square of this one.
    if (length < 3e-3) break;
  }
  return coefficients;
}
