import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { correlationMatrix } from './correlation';

/**
 * The correlation matrix nearest to `given` in the Frobenius norm whose eigenvalues are at least `floor`, by
 * alternating projections with Dykstra's correction (Higham 2002).
 */
export function nearestCorrelation(given: number[][], floor: number): number[][] {
  let nearest = new Matrix(given);
  let correction = Matrix.zeros(given.length, given.length);
  for (let step = 0; step < 500; step++) {
    const shifted = Matrix.sub(nearest, correction);
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(shifted, {
      assumeSymmetric: true,
    });
    const raised = eigenvectorMatrix
      .clone()
      .mulRowVector(realEigenvalues.map((value) => Math.max(value, floor)))
      .mmul(eigenvectorMatrix.transpose());
    correction = Matrix.sub(raised, shifted);
    nearest = new Matrix(correlationMatrix(given.length, (i, j) => raised.get(i, j)));
    if (raised.diag().every((entry) => Math.abs(entry - 1) < 1e-6)) break;
  }
  return nearest.to2DArray();
}

/** Given how `pivot` is correlated with each item of `pair`, their own correlation must lie in `allowed`. */
export interface Conflict {
  pivot: number;
  pair: [number, number];
  allowed: [number, number];
}

/** The three items whose correlations clash most, if any three do: ρᵢⱼ must lie within ρᵢₖρⱼₖ ± √((1 − ρᵢₖ²)(1 − ρⱼₖ²)). */
export function worstConflict(rho: number[][]): Conflict | undefined {
  let worst: { conflict?: Conflict; excess: number } = { excess: 1e-9 };
  for (const pivot of rho.keys()) {
    for (const j of rho.keys()) {
      for (let i = 0; i < j; i++) {
        const centre = rho[i][pivot] * rho[j][pivot];
        const room = Math.sqrt((1 - rho[i][pivot] ** 2) * (1 - rho[j][pivot] ** 2));
        const excess = Math.abs(rho[i][j] - centre) - room;
        if (excess > worst.excess)
          worst = { excess, conflict: { pivot, pair: [i, j], allowed: [centre - room, centre + room] } };
      }
    }
  }
  return worst.conflict;
}
