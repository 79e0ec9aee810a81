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
 * out = XS for `count` rows of a sparse 0/1 matrix X and a dense strip S of 32 columns. A strip stays in the
 * cache from one row of X to the next, where the whole matrix would not.
 */
export function sumStripRows(
  out: usize,
  outStride: usize,
  offsets: usize,
  count: usize,
  columns: usize,
  strip: usize,
): void {
  for (let row: usize = 0; row < count; row++, out += outStride) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sum4 = sum0;
    let sum5 = sum0;
    let sum6 = sum0;
    let sum7 = sum0;
    for (let entry = indexAt(offsets, row), end = indexAt(offsets, row + 1); entry < end; entry++) {
      const at = strip + (indexAt(columns, entry) << 7);
      sum0 = f32x4.add(sum0, v128.load(at));
      sum1 = f32x4.add(sum1, v128.load(at, 16));
      sum2 = f32x4.add(sum2, v128.load(at, 32));
      sum3 = f32x4.add(sum3, v128.load(at, 48));
      sum4 = f32x4.add(sum4, v128.load(at, 64));
      sum5 = f32x4.add(sum5, v128.load(at, 80));
      sum6 = f32x4.add(sum6, v128.load(at, 96));
      sum7 = f32x4.add(sum7, v128.load(at, 112));
    }
    v128.store(out, sum0);
    v128.store(out, sum1, 16);
    v128.store(out, sum2, 32);
    v128.store(out, sum3, 48);
    v128.store(out, sum4, 64);
    v128.store(out, sum5, 80);
    v128.store(out, sum6, 96);
    v128.store(out, sum7, 112);
  }
}
