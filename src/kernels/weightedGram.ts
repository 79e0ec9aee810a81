import { Arena } from './arena';
import { addGramOf } from './leastSquares';

/** Rows whose products are summed in single precision. */
const batch = 1536;

/** Σ weight·xxᵀ over some rows x of `size` numbers, for weights that are not negative. */
export function weightedGram(rows: Float32Array[], weights: Float64Array, size: number): number[][] {
  const arena = new Arena();
  const scaled = arena.matrix(batch, size);
  const { width } = scaled;
  const system = arena.allocate(width * width);
  const [values, products] = [arena.floats(scaled.at, batch * width), arena.floats(system, width * width)];
  const sums = new Float64Array(width * width);
  for (let first = 0; first < rows.length; first += batch) {
    const count = Math.min(batch, rows.length - first);
    for (let k = 0; k < count; k++) {
      const row = rows[first + k];
      const scale = Math.sqrt(weights[first + k]);
      for (let i = 0; i < size; i++) values[k * width + i] = scale * row[i];
    }
    products.fill(0);
    addGramOf(arena, system, { ...scaled, rows: count });
    for (let at = 0; at < sums.length; at++) sums[at] += products[at];
  }
  return Array.from({ length: size }, (_, i) =>
    Array.from({ length: size }, (_, j) => sums[Math.min(i, j) * width + Math.max(i, j)]),
  );
}
