import { addTile } from './tile';
import { addScaled, indexAt } from './vector';

// A strip is 16 columns of a matrix, row after row, and a square is 16 rows of a strip.
// A strip stays in the cache from one use to the next, where the whole matrix would not. Sums along a wider one
// would not fit V8's registers.

const rowBytes: usize = 64;
/** Rows multiplied at once, so that those of both strips stay in the first-level cache. */
const chunk: usize = 256;

/** square += scale · AᵀB, for `depth` rows of the strips A and B. */
export function addStripProduct(square: usize, a: usize, b: usize, depth: usize, scale: f32): void {
  for (let done: usize = 0; done < depth; done += chunk, a += chunk * rowBytes, b += chunk * rowBytes) {
    const rows = min(chunk, depth - done);
    for (let i: usize = 0; i < 16; i += 4) {
      for (let at: usize = 0; at < rowBytes; at += 32) {
        const tile = square + i * rowBytes + at;
        // Inlined, its strides are constants, which makes it a quarter faster.
        inline.always(addTile(tile, rowBytes, a + (i << 2), rowBytes, b + at, rowBytes, rows, scale));
      }
    }
  }
}

/** Writes the transpose of 16 × 16 numbers, whose rows are `stride` apart, to a square. */
export function transposeSquare(square: usize, from: usize, stride: usize): void {
  for (let i: usize = 0; i < 16; i += 4) {
    for (let j: usize = 0; j < 16; j += 4) {
      const source = from + i * stride + (j << 2);
      const a = v128.load(source);
      const b = v128.load(source + stride);
      const c = v128.load(source + 2 * stride);
      const d = v128.load(source + 3 * stride);
      const lowAb = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const lowCd = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const highAb = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const highCd = f32x4.shuffle(c, d, 2, 6, 3, 7);
      const target = square + j * rowBytes + (i << 2);
      v128.store(target, i64x2.shuffle(lowAb, lowCd, 0, 2));
      v128.store(target, i64x2.shuffle(lowAb, lowCd, 1, 3), 64);
      v128.store(target, i64x2.shuffle(highAb, highCd, 0, 2), 128);
      v128.store(target, i64x2.shuffle(highAb, highCd, 1, 3), 192);
    }
  }
}

/** The address of an entry of a matrix whose strips are `stride` apart. */
function entryAt(matrix: usize, stride: usize, i: usize, j: usize): usize {
  return matrix + i * rowBytes + (j >> 4) * stride + ((j & 15) << 2);
}

/**
 * Inverts a symmetric matrix of whole strips in place, by Gauss–Jordan. `scales` has room for a column.
 * False if it is not positive definite.
 */
export function invertBlock(matrix: usize, stride: usize, size: usize, scales: usize): bool {
  for (let k: usize = 0; k < size; k++) {
    const pivot = load<f32>(entryAt(matrix, stride, k, k));
    if (!(pivot > 0)) return false;
    // With a unit vector in the pivot's column, the row operations leave the inverse's column there.
    for (let i: usize = 0; i < size; i++) {
      const entry = entryAt(matrix, stride, i, k);
      store<f32>(scales + (i << 2), i === k ? 0 : -load<f32>(entry));
      store<f32>(entry, i === k ? 1 : 0);
    }
    for (let strip = matrix; strip < matrix + (size >> 4) * stride; strip += stride) {
      const source = strip + k * rowBytes;
      for (let at = source; at < source + rowBytes; at += 16)
        v128.store(at, f32x4.div(v128.load(at), f32x4.splat(pivot)));
      const a = v128.load(source);
      const b = v128.load(source, 16);
      const c = v128.load(source, 32);
      const d = v128.load(source, 48);
      for (let i: usize = 0, at = strip; i < size; i++, at += rowBytes) {
        const scale = v128.load32_splat(scales + (i << 2));
        addScaled(at, a, scale);
        addScaled(at + 16, b, scale);
        addScaled(at + 32, c, scale);
        addScaled(at + 48, d, scale);
      }
    }
  }
  return true;
}

/**
 * Sets column[places[i]] to −Pᵢⱼ/Pⱼⱼ, or to 0 for i = j.
 * P is symmetric, has `size` rows and columns, and lies in strips that are `stride` apart.
 */
export function writeWeights(
  column: usize,
  p: usize,
  stride: usize,
  size: usize,
  j: usize,
  places: usize,
): void {
  const scale: f32 = -1 / load<f32>(entryAt(p, stride, j, j));
  for (let i: usize = 0; i < size; i++) {
    const entry = load<f32>(entryAt(p, stride, j, i));
    store<f32>(column + (indexAt(places, i) << 2), entry * scale);
  }
  store<f32>(column + (indexAt(places, j) << 2), 0);
}

/** out = XS for `count` rows of a sparse matrix X and a strip S. For `mask`, see ./sparse.ts. */
export function multiplySparse(
  out: usize,
  outStride: usize,
  count: usize,
  offsets: usize,
  columns: usize,
  values: usize,
  mask: usize,
  strip: usize,
): void {
  const areOnes = !mask && load<f32>(values) === 1;
  for (let row: usize = 0; row < count; row++, out += outStride) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let entry = indexAt(offsets, row) << 2;
    const end = indexAt(offsets, row + 1) << 2;
    for (; areOnes && entry < end; entry += 4) {
      const at = strip + (load<u32>(columns + entry) << 6);
      sum0 = f32x4.add(sum0, v128.load(at));
      sum1 = f32x4.add(sum1, v128.load(at, 16));
      sum2 = f32x4.add(sum2, v128.load(at, 32));
      sum3 = f32x4.add(sum3, v128.load(at, 48));
    }
    for (; entry < end; entry += 4) {
      const at = strip + (load<u32>(columns + entry) << 6);
      const x = v128.load32_splat(values + (entry & mask));
      sum0 = f32x4.add(sum0, f32x4.mul(x, v128.load(at)));
      sum1 = f32x4.add(sum1, f32x4.mul(x, v128.load(at, 16)));
      sum2 = f32x4.add(sum2, f32x4.mul(x, v128.load(at, 32)));
      sum3 = f32x4.add(sum3, f32x4.mul(x, v128.load(at, 48)));
    }
    v128.store(out, sum0);
    v128.store(out, sum1, 16);
    v128.store(out, sum2, 32);
    v128.store(out, sum3, 48);
  }
}
