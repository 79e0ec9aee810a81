import { indexAt } from './vector';

// A `mask` is −1, or 0 if all of a matrix's values equal its first, which spares the cache the rest.

function addAt(out: usize, index: usize, value: f32): void {
  const at = out + (index << 2);
  store<f32>(at, load<f32>(at) + value);
}

/** Adds `weight` times the entries of a sparse matrix from byte `entry` up to byte `end`. */
function addEntries(
  out: usize,
  entry: usize,
  end: usize,
  columns: usize,
  values: usize,
  mask: usize,
  weight: f32,
): void {
  for (; entry + 16 <= end; entry += 16) {
    const at = columns + entry;
    const terms = f32x4.mul(f32x4.splat(weight), v128.load(values + (entry & mask)));
    addAt(out, load<u32>(at), f32x4.extract_lane(terms, 0));
    addAt(out, load<u32>(at, 4), f32x4.extract_lane(terms, 1));
    addAt(out, load<u32>(at, 8), f32x4.extract_lane(terms, 2));
    addAt(out, load<u32>(at, 12), f32x4.extract_lane(terms, 3));
  }
  for (; entry < end; entry += 4)
    addAt(out, load<u32>(columns + entry), weight * load<f32>(values + (entry & mask)));
}

/** Adds the chosen rows of a sparse matrix to `sums`. Unless `marks` is 0, it sets a byte there for each four columns. */
export function addRows(
  sums: usize,
  marks: usize,
  chosen: usize,
  count: usize,
  offsets: usize,
  columns: usize,
  values: usize,
  mask: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(chosen, k);
    const start = indexAt(offsets, row) << 2;
    const end = indexAt(offsets, row + 1) << 2;
    addEntries(sums, start, end, columns, values, mask, 1);
    if (!marks) continue;
    for (let at = columns + start; at < columns + end; at += 4) store<u8>(marks + (load<u32>(at) >> 2), 0xff);
  }
}

/**
 * Moves each marked four of `width` sums (a multiple of 64) to `scores`, as sum / (norm · norms[j] + shrink), and their
 * columns to `columns`. It leaves all sums and marks 0, and returns the number of scores.
 */
export function takeMarked(
  scores: usize,
  columns: usize,
  sums: usize,
  marks: usize,
  width: usize,
  norm: f32,
  norms: usize,
  shrink: f32,
): usize {
  let count: usize = 0;
  for (let start: usize = 0; start < width >> 2; start += 16) {
    for (let lanes = i8x16.bitmask(v128.load(marks + start)); lanes; lanes &= lanes - 1, count += 4) {
      const at = (start + ctz(lanes)) << 4;
      const divisor = f32x4.add(f32x4.mul(f32x4.splat(norm), v128.load(norms + at)), f32x4.splat(shrink));
      v128.store(scores + (count << 2), f32x4.div(v128.load(sums + at), divisor));
      v128.store(sums + at, f32x4.splat(0));
      v128.store(columns + (count << 2), i32x4.add(i32x4.splat(i32(at >> 2)), i32x4(0, 1, 2, 3)));
    }
    v128.store(marks + start, f32x4.splat(0));
  }
  return count;
}

/**
 * Adds to `out` a row of XᵀX, up to the diagonal. That column of X has `count` entries, in the `chosen` rows.
 * Row r of X starts at starts[r], and cursors[r] is its entry in this column; that is moved on, ready for the next.
 */
export function addGramRow(
  out: usize,
  chosen: usize,
  count: usize,
  starts: usize,
  cursors: usize,
  columns: usize,
  values: usize,
  mask: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(chosen, k);
    const last = indexAt(cursors, row) << 2;
    store<u32>(cursors + (row << 2), (last >> 2) + 1);
    const weight = load<f32>(values + (last & mask));
    addEntries(out, indexAt(starts, row) << 2, last + 4, columns, values, mask, weight);
  }
}
