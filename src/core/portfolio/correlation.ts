import { EigenvalueDecomposition } from 'ml-matrix';
import { cholesky } from '../cholesky';

/** Below this, some mix of the items is all but riskless and the weights explode. */
export const leastUsableEigenvalue = 0.01;

/** A symmetric matrix with a unit diagonal, from its entries below the diagonal. */
export function correlationMatrix(size: number, entry: (i: number, j: number) => number): number[][] {
  const matrix = Array.from({ length: size }, () => new Array<number>(size).fill(1));
  for (let i = 1; i < size; i++) for (let j = 0; j < i; j++) matrix[i][j] = matrix[j][i] = entry(i, j);
  return matrix;
}

export const leastEigenvalue = (matrix: number[][]): number =>
  Math.min(...new EigenvalueDecomposition(matrix, { assumeSymmetric: true }).realEigenvalues);

/**
 * (1 − a)·ρ + a·I for the least a that makes ρ usable. That `shrinkage` a is 0 for most matrices, which a
 * Cholesky test finds out far sooner than the eigenvalues would.
 */
export function shrinkCorrelation(correlation: number[][]): { correlation: number[][]; shrinkage: number } {
  const shifted = correlation.map((row, i) => row.with(i, 1 - leastUsableEigenvalue));
  if (cholesky(shifted)) return { correlation, shrinkage: 0 };
  const least = leastEigenvalue(correlation);
  const shrinkage = Math.max(0, (leastUsableEigenvalue - least) / (1 - least));
  const shrunk = correlationMatrix(correlation.length, (i, j) => (1 - shrinkage) * correlation[i][j]);
  return { correlation: shrunk, shrinkage };
}
