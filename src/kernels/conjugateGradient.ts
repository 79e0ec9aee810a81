import type { Arena, Matrix } from './arena';
import { addGramOf, rowsPerCall, type Penalty } from './leastSquares';
import type { Sparse } from './sparse';

/** How far a call shrinks each row's residual. The rows barely move between late calls, which finish the job. */
const tolerance = 0.25;
const mostSteps = 10;

/**
 * What `leastSquares` does for targets of 1 with a confidence c, but approximately, from the rows that `solved` holds,
 * and in time that grows with the factors and not their square (Takács, Pilászy and Tikk 2011).
 *
 * All rows share the part UᵀU = YᵀY + λI of their systems. In the coordinates Ux that part is I, and no eigenvalue
 * exceeds 1 + c, so one or two steps of conjugate gradients are mostly enough.
 */
export function conjugateGradient(
  arena: Arena,
  likes: Sparse,
  fixed: Matrix,
  solved: Matrix,
  { regularisation, confidence }: Required<Penalty>,
): () => 'solved' | 'not positive definite' {
  const { kernels } = arena;
  const { size, width, stride } = solved;
  const [offsets, columns] = [arena.put(likes.offsets), arena.put(likes.item)];
  const [shared, transposedU, inverse, transposedInverse] = [0, 1, 2, 3].map(() =>
    arena.allocate(width * width),
  );
  const whitened = arena.matrix(fixed.rows, size);
  const work = arena.allocate(8 * width);
  const square = (at: number) => arena.floats(at, width * width);

  function factoriseShared(): boolean {
    const u = square(shared).fill(0);
    addGramOf(arena, shared, fixed);
    for (let k = 0; k < size; k++) u[k * width + k] += regularisation;
    if (!kernels.factorise(shared, size, stride, work)) return false;
    const [lowerU, upperInverse, lowerInverse] = [transposedU, inverse, transposedInverse].map(square);
    for (let j = 0; j < size; j++) {
      arena.floats(work, width).fill(0)[j] = 1;
      kernels.substituteBack(shared, size, stride, work, transposedInverse + j * stride);
      for (let i = 0; i <= j; i++) {
        lowerU[j * width + i] = u[i * width + j];
        upperInverse[i * width + j] = lowerInverse[j * width + i];
      }
    }
    return true;
  }

  return () => {
    if (!factoriseShared()) return 'not positive definite';
    kernels.multiplyTriangle(whitened.at, fixed.at, fixed.rows, inverse, 1, stride, work);
    for (let from = 0; from < solved.rows; from += rowsPerCall) {
      const count = Math.min(rowsPerCall, solved.rows - from);
      const rows = solved.at + from * stride;
      kernels.multiplyTriangle(rows, rows, count, transposedU, 0, stride, work);
      kernels.refineRows(
        from,
        from + count,
        offsets,
        columns,
        whitened.at,
        solved.at,
        stride,
        confidence,
        tolerance,
        mostSteps,
        work,
      );
      kernels.multiplyTriangle(rows, rows, count, transposedInverse, 0, stride, work);
    }
    return 'solved';
  };
}
