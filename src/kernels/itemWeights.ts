import { roundUp, type Arena } from './arena';
import { gramBlocks } from './gram';
import { gramInverter } from './inverse';
import { rankRows, type Ranking, type Request } from './rank';
import type { Sparse } from './sparse';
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

/** Ranks the rows of XB, for a B from `weightSolver`. An empty row of X gets an empty ranking. */
export function rankByWeights(arena: Arena, request: Request, x: Sparse, weights: Float32Array): Ranking {
  const filled = Int32Array.from(x.offsets.subarray(1).keys()).filter(
    (row) => x.offsets[row + 1] > x.offsets[row],
  );
  const [starts, ends, columns, values, strips] = [
    filled.map((row) => x.offsets[row]),
    filled.map((row) => x.offsets[row + 1]),
    x.item,
    x.value,
    weights,
  ].map((array) => arena.put(array));
  return rankRows(arena, request, {
    rows: filled,
    batch: Math.min(2048, filled.length),
    floor: -Infinity,
    score(first, count, { at, width, stride }) {
      const readsAll = x.offsets[filled[first + count - 1] + 1] - x.offsets[filled[first]] > request.columns;
      for (let left = 0; left < width; left += side) {
        const strip = strips + 4 * left * request.columns;
        if (readsAll) arena.kernels.prefetch(strip, request.columns * stripRowBytes);
        arena.kernels.multiplySparse(
          at + 4 * left,
          stride,
          count,
          starts + 4 * first,
          ends + 4 * first,
          columns,
          values,
          strip,
        );
      }
    },
  });
}
