import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { exp } from '../../kernels';
import { dot } from '../portfolio/moments';

export const sigmoid = (logit: number): number => 1 / (1 + exp(-Math.max(-35, Math.min(35, logit))));

/** An example's first feature is the constant 1. */
export interface Example {
  features: Float32Array;
  hit: boolean;
}

/** Keeps the intercept finite when there is no hit at all. */
const interceptRidge = 0.01;

/**
 * Logistic regression with the penalty ridge·‖β‖²/2 on all but the intercept, by Newton's method. Long steps
 * are shortened, as a full one can overshoot into the flat tails and never return.
 */
export function fitLogistic(examples: Example[], ridge: number, start: number[]): number[] {
  const size = start.length;
  let coefficients = start;
  for (let iteration = 0; iteration < 50; iteration++) {
    const gradient = coefficients.map((value, i) => (i ? ridge : interceptRidge) * value);
    const curvature = new Float64Array(size * size);
    for (const { features, hit } of examples) {
      const p = sigmoid(dot(coefficients, features));
      for (let i = 0; i < size; i++) {
        gradient[i] += (p - Number(hit)) * features[i];
        const weighted = p * (1 - p) * features[i];
        for (let j = 0; j <= i; j++) curvature[i * size + j] += weighted * features[j];
      }
    }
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
