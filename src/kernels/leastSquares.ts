import type { Arena, Matrix } from './arena';
import type { Sparse } from './sparse';

export interface Penalty {
  regularisation: number;
  /** If given, missing entries count too, as targets of 0 and weight 1, and the others weigh 1 + confidence. */
  confidence?: number;
}

/** Rows of the fixed matrix multiplied at once, so that they stay in the first-level cache. */
const chunk = 96;
/** An engine swaps in its optimised code only between calls, so no call runs long. */
export const rowsPerCall = 64;

/** Adds YᵀY to the upper triangle of a system. */
export function addGramOf({ kernels }: Arena, system: number, { at, rows, size, stride }: Matrix): void {
  for (let row = 0; row < rows; row += chunk) {
    kernels.addGram(system, size, stride, at + row * stride, Math.min(chunk, rows - row), 1);
  }
}

/**
 * Half an iteration of alternating least squares. Each call sets every row x of `solved` to the minimum of
 * Σ weight · (target − x·y)² + λ‖x − centre‖², over that row's targets and their rows y of `fixed`. The centre is 0 unless given.
 */
export function leastSquares(
  arena: Arena,
  targets: Sparse,
  fixed: Matrix,
  solved: Matrix,
  { regularisation, confidence }: Penalty,
): (centre?: Float32Array) => 'solved' | 'not positive definite' {
  const { kernels } = arena;
  const { size, width, stride } = solved;
  const [offsets, columns, values] = [targets.offsets, targets.item, targets.value].map((array) =>
    arena.put(array),
  );
  const base = arena.allocate((width + 1) * width);
  const work = arena.allocate((width + 1 + chunk) * width);
  if (confidence !== undefined) {
    const weighted = arena.floats(values, targets.value.length);
    for (let entry = 0; entry < weighted.length; entry++) weighted[entry] *= 1 + confidence;
  }

  return (centre) => {
    const system = arena.floats(base, (width + 1) * width).fill(0);
    if (confidence !== undefined) addGramOf(arena, base, fixed);
    for (let k = 0; k < size; k++) {
      system[k * width + k] += regularisation;
      system[width * width + k] = regularisation * (centre?.[k] ?? 0);
    }
    for (let from = 0; from < solved.rows; from += rowsPerCall) {
      const to = Math.min(from + rowsPerCall, solved.rows);
      const definite = kernels.solveRows(
        from,
        to,
        offsets,
        columns,
        values,
        fixed.at,
        solved.at,
        size,
        stride,
        base,
        confidence ?? 1,
        work,
        chunk,
      );
      if (!definite) return 'not positive definite';
    }
    return 'solved';
  };
}
