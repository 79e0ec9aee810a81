import { addTile } from './tile';
import { addScaled, indexAt, sumLanes } from './vector';

// A system has `size` unknowns and is padded to a square of a multiple of eight. Its upper triangle counts.

/** system += weight · YᵀY for `count` rows of Y. */
export function addGram(
  system: usize,
  size: usize,
  stride: usize,
  rows: usize,
  count: usize,
  weight: f32,
): void {
  for (let i: usize = 0; i < size; i += 4) {
    for (let at = (i & ~7) << 2; at < stride; at += 32) {
      addTile(system + i * stride + at, stride, rows + (i << 2), stride, rows + at, stride, count, weight);
    }
  }
}

/**
 * Overwrites a system with U, where UᵀU is the system (Cholesky), and `side` with U⁻ᵀ·side.
 * False if the system is not positive definite.
 */
export function factorise(system: usize, size: usize, stride: usize, side: usize): bool {
  for (let first: usize = 0; first < size; first += 4) {
    const start = first << 2;
    for (let at = start & ~31; first > 0 && at < stride; at += 32) {
      addTile(system + first * stride + at, stride, system + start, stride, system + at, stride, first, -1);
    }
    const last = min(first + 4, size);
    for (let i = first; i < last; i++) {
      const row = system + i * stride;
      const pivot = load<f32>(row + (i << 2));
      if (!(pivot > 0)) return false;
      const reciprocal: f32 = 1 / sqrt(pivot);
      const known = load<f32>(side + (i << 2)) * reciprocal;
      for (let at = start; at < stride; at += 16) {
        const scaled = f32x4.mul(v128.load(row + at), f32x4.splat(reciprocal));
        v128.store(row + at, scaled);
        addScaled(side + at, scaled, f32x4.splat(-known));
      }
      store<f32>(side + (i << 2), known);
      for (let below = i + 1; below < last; below++) {
        const scale = f32x4.splat(-load<f32>(row + (below << 2)));
        const target = system + below * stride;
        for (let at = start; at < stride; at += 16) addScaled(target + at, v128.load(row + at), scale);
        store<f32>(target + (i << 2), 0);
      }
    }
  }
  return true;
}

/** Solves Ux = side. */
export function substituteBack(system: usize, size: usize, stride: usize, side: usize, x: usize): void {
  memory.fill(x, 0, stride);
  for (let i = size; i-- > 0;) {
    const row = system + i * stride;
    let sum = f32x4.splat(0);
    for (let at = (i & ~3) << 2; at < stride; at += 16) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(row + at), v128.load(x + at)));
    }
    store<f32>(x + (i << 2), (load<f32>(side + (i << 2)) - sumLanes(sum)) / load<f32>(row + (i << 2)));
  }
}

/**
 * For rows `from` … `to` − 1 of a sparse matrix, solves (B + weight · Σ yyᵀ)x = b + Σ value · y, summing over
 * the row's entries, where y is the entry's row of `fixed`. `base` holds B and then b. `work` has room for the
 * same and `chunk` more rows. False if a system is not positive definite.
 */
export function solveRows(
  from: usize,
  to: usize,
  offsets: usize,
  columns: usize,
  values: usize,
  fixed: usize,
  solved: usize,
  size: usize,
  stride: usize,
  base: usize,
  weight: f32,
  work: usize,
  chunk: usize,
): bool {
  const side = work + (stride >> 2) * stride;
  const gathered = side + stride;
  // All rows without entries have one solution. This is where it lies, once it is found.
  let ofEmpty: usize = 0;
  for (let row = from; row < to; row++) {
    const end = indexAt(offsets, row + 1);
    if (end === indexAt(offsets, row)) {
      if (ofEmpty) {
        memory.copy(solved + row * stride, ofEmpty, stride);
        continue;
      }
      ofEmpty = solved + row * stride;
    }
    memory.copy(work, base, gathered - work);
    for (let first = indexAt(offsets, row); first < end; first += chunk) {
      const count = min(chunk, end - first);
      for (let at: usize = 0; at < stride; at += 32) {
        let left = v128.load(side + at);
        let right = v128.load(side + at, 16);
        for (let k = first, copy = gathered + at; k < first + count; k++, copy += stride) {
          const source = fixed + at + indexAt(columns, k) * stride;
          const value = v128.load32_splat(values + (k << 2));
          const low = v128.load(source);
          const high = v128.load(source, 16);
          v128.store(copy, low);
          v128.store(copy, high, 16);
          left = f32x4.add(left, f32x4.mul(value, low));
          right = f32x4.add(right, f32x4.mul(value, high));
        }
        v128.store(side + at, left);
        v128.store(side + at, right, 16);
      }
      addGram(work, size, stride, gathered, count, weight);
    }
    if (!factorise(work, size, stride, side)) return false;
    substituteBack(work, size, stride, side, solved + row * stride);
  }
  return true;
}
