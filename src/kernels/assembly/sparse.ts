import { indexAt } from './vector';

function addAt(out: usize, index: usize, value: f32): void {
  const at = out + (index << 2);
  store<f32>(at, load<f32>(at) + value);
}

/** Adds 1 to out[j] for each entry j of the chosen rows, where row r runs from starts[r] to ends[r] − 1. */
export function countTogether(
  out: usize,
  chosen: usize,
  count: usize,
  starts: usize,
  ends: usize,
  columns: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(chosen, k);
    for (let entry = indexAt(starts, row), end = indexAt(ends, row); entry < end; entry++) {
      addAt(out, indexAt(columns, entry), 1);
    }
  }
}

/** Turns `count` (a multiple of 4) counts c into c / (norm · norms[j] + shrink). */
export function shrunkCosines(counts: usize, count: usize, norm: f32, norms: usize, shrink: f32): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const divisor = f32x4.add(f32x4.mul(f32x4.splat(norm), v128.load(norms + at)), f32x4.splat(shrink));
    v128.store(counts + at, f32x4.div(v128.load(counts + at), divisor));
  }
}

/** Adds the chosen rows of a sparse matrix to `out`. */
export function addWeightedRows(
  out: usize,
  chosen: usize,
  count: usize,
  offsets: usize,
  columns: usize,
  values: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(chosen, k);
    for (let entry = indexAt(offsets, row), end = indexAt(offsets, row + 1); entry < end; entry++) {
      addAt(out, indexAt(columns, entry), load<f32>(values + (entry << 2)));
    }
  }
}

/**
 * Adds to `out` a row of XᵀX, up to the diagonal. That column of X has `count` entries, in the `chosen` rows.
 * Row r of X starts at starts[r], and ends[r] is its entry in this column; that is moved on, ready for the next.
 */
export function addGramRow(
  out: usize,
  chosen: usize,
  count: usize,
  starts: usize,
  ends: usize,
  columns: usize,
  values: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(chosen, k);
    const last = indexAt(ends, row);
    store<u32>(ends + (row << 2), last + 1);
    const weight = load<f32>(values + (last << 2));
    for (let entry = indexAt(starts, row) << 2; entry <= last << 2; entry += 4) {
      addAt(out, load<u32>(columns + entry), weight * load<f32>(values + entry));
    }
  }
}
