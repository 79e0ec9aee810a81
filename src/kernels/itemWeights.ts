import { roundUp, type Arena } from './arena';
import { gramBlocks } from './gram';
import { gramInverter } from './inverse';
import { rowsOf, selector, type Ranking, type Request } from './rank';
import { selectRows, sparseMultiplier, type Sparse } from './sparse';
import { side, stripRowBytes } from './strips';

/**
 * For each λ, the B with a zero diagonal that minimises ‖X − XB‖² + λ‖B‖²: Bᵢⱼ = −Pᵢⱼ/Pⱼⱼ, with P = (XᵀX + λI)⁻¹
 * (Steck 2019). X is given by rows and by columns, and is solved soonest with its sparsest columns first.
 * Its column order[k] becomes row and column k of B, which is in strips.
 */
export function weightSolver(
  arena: Arena,
  byRow: Sparse,
  byColumn: Sparse,
  order: Int32Array,
): (regularisation: number, progress: (share: number) => void) => Float32Array | 'not positive definite' {
  const { kernels } = arena;
  const size = order.length;
  const padded = roundUp(size, side);
  const invert = gramInverter(arena, gramBlocks(arena, byRow, byColumn), size);
  const places = new Int32Array(size);
  order.forEach((column, place) => (places[column] = place));
  const [placesAt, lines, strip] = [
    arena.put(places),
    arena.matrix(side, padded),
    arena.allocate(side * padded),
  ];

  return (regularisation, progress) => {
    const inverse = invert(regularisation, progress);
    if (inverse === 'not positive definite') return inverse;
    const weights = new Float32Array(size * padded);
    for (let left = 0; left < size; left += side) {
      order.subarray(left, left + side).forEach((column, k) => {
        kernels.writeWeights(
          lines.at + k * lines.stride,
          inverse(0, 0),
          padded * stripRowBytes,
          size,
          column,
          placesAt,
        );
      });
      for (let row = 0; row < size; row += side) {
        kernels.transposeSquare(strip + row * stripRowBytes, lines.at + 4 * row, lines.stride);
      }
      weights.set(arena.floats(strip, side * size), left * size);
    }
    progress(1);
    return weights;
  };
}

/** One entry of a B from `weightSolver`, which has `size` rows. */
export const weightAt = (weights: Float32Array, size: number, row: number, column: number): number =>
  weights[(column - (column % side)) * size + row * side + (column % side)];

/** A B from `weightSolver`, with each column times its factor. */
export function scaleColumns(weights: Float32Array, factors: ArrayLike<number>): Float32Array {
  const size = factors.length;
  const scaled = new Float32Array(weights.length);
  for (let left = 0; left < size; left += side) {
    const width = Math.min(side, size - left);
    for (let at = left * size; at < (left + side) * size; at += side)
      for (let k = 0; k < width; k++) scaled[at + k] = weights[at + k] * factors[left + k];
  }
  return scaled;
}

/** Rows scored at once: enough to repay bringing each strip into the cache. */
const batch = 1024;

/** Ranks the rows of XB, for a B from `weightSolver`. An empty row of X gets an empty ranking. */
export function rankByWeights(arena: Arena, request: Request, x: Sparse, weights: Float32Array): Ranking {
  const size = request.columns;
  const rows = rowsOf(request).filter((row) => x.offsets[row + 1] > x.offsets[row]);
  const multiply = sparseMultiplier(arena, selectRows(x, rows));
  const strip = arena.allocate(side * size);
  const out = arena.matrix(Math.min(batch, rows.length), roundUp(size, side));
  const { ranking, exclude, select } = selector(arena, request);

  for (let first = 0; first < rows.length; first += batch) {
    const some = rows.subarray(first, first + batch);
    for (let left = 0; left < size; left += side) {
      // Copying a strip in also brings it into the cache.
      arena.floats(strip, side * size).set(weights.subarray(left * size, (left + side) * size));
      multiply(out.at + 4 * left, out.stride, first, some.length, strip);
    }
    some.forEach((row, k) => {
      exclude(row, out.at + k * out.stride, -Infinity);
      select(row, out.at + k * out.stride, size, -Infinity);
    });
  }
  return ranking;
}
