import { addTile } from './tile';
import { addScaled, indexAt, sumLanes } from './vector';

// Vectors are `stride` bytes long, and padded with zeros to a multiple of eight numbers.

/**
 * Sets `count` rows of `out` to those of `rows` times a triangular matrix; the two may be the same.
 * `work` has room for eight rows.
 */
export function multiplyTriangle(
  out: usize,
  rows: usize,
  count: usize,
  triangle: usize,
  upper: bool,
  stride: usize,
  work: usize,
): void {
  const width = stride >> 2;
  const product = work + 4 * stride;
  for (let first: usize = 0; first < count; first += 4) {
    const taken = min(4, count - first);
    for (let row: usize = 0; row < taken; row++) {
      const source = rows + (first + row) * stride;
      for (let at: usize = 0; at < stride; at += 4)
        store<f32>(work + ((at + row) << 2), load<f32>(source + at));
    }
    memory.fill(product, 0, 4 * stride);
    for (let j: usize = 0; j < width; j += 8) {
      const top: usize = upper ? 0 : j;
      const depth = upper ? j + 8 : width - j;
      addTile(
        product + (j << 2),
        stride,
        work + (top << 4),
        16,
        triangle + top * stride + (j << 2),
        stride,
        depth,
        1,
      );
    }
    memory.copy(out + first * stride, product, taken * stride);
  }
}

function dot(a: usize, b: usize, stride: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < stride; at += 16)
    sum = f32x4.add(sum, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  return sumLanes(sum);
}

function addVector(to: usize, from: usize, scale: f32, stride: usize): void {
  for (let at: usize = 0; at < stride; at += 16) addScaled(to + at, v128.load(from + at), f32x4.splat(scale));
}

/** out = v + Σ (weight · y·v − target)y, over the `count` rows y of `fixed` that are `chosen`, four at a time. */
function applySystem(
  out: usize,
  v: usize,
  chosen: usize,
  count: usize,
  fixed: usize,
  stride: usize,
  weight: f32,
  target: f32,
): void {
  memory.copy(out, v, stride);
  for (let k: usize = 0; k < count; k += 4) {
    const a = fixed + indexAt(chosen, k) * stride;
    const b = fixed + indexAt(chosen, min(k + 1, count - 1)) * stride;
    const c = fixed + indexAt(chosen, min(k + 2, count - 1)) * stride;
    const d = fixed + indexAt(chosen, min(k + 3, count - 1)) * stride;
    let sumA = f32x4.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let at: usize = 0; at < stride; at += 16) {
      const lanes = v128.load(v + at);
      sumA = f32x4.add(sumA, f32x4.mul(lanes, v128.load(a + at)));
      sumB = f32x4.add(sumB, f32x4.mul(lanes, v128.load(b + at)));
      sumC = f32x4.add(sumC, f32x4.mul(lanes, v128.load(c + at)));
      sumD = f32x4.add(sumD, f32x4.mul(lanes, v128.load(d + at)));
    }
    const ab = f32x4.add(f32x4.shuffle(sumA, sumB, 0, 4, 1, 5), f32x4.shuffle(sumA, sumB, 2, 6, 3, 7));
    const cd = f32x4.add(f32x4.shuffle(sumC, sumD, 0, 4, 1, 5), f32x4.shuffle(sumC, sumD, 2, 6, 3, 7));
    const dots = f32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
    const present = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(i32(count - k)));
    const scales = v128.and(present, f32x4.sub(f32x4.mul(f32x4.splat(weight), dots), f32x4.splat(target)));
    const scaleA = f32x4.shuffle(scales, scales, 0, 0, 0, 0);
    const scaleB = f32x4.shuffle(scales, scales, 1, 1, 1, 1);
    const scaleC = f32x4.shuffle(scales, scales, 2, 2, 2, 2);
    const scaleD = f32x4.shuffle(scales, scales, 3, 3, 3, 3);
    for (let at: usize = 0; at < stride; at += 16) {
      const first = f32x4.add(f32x4.mul(scaleA, v128.load(a + at)), f32x4.mul(scaleB, v128.load(b + at)));
      const second = f32x4.add(f32x4.mul(scaleC, v128.load(c + at)), f32x4.mul(scaleD, v128.load(d + at)));
      v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.add(first, second)));
    }
  }
}

/**
 * Moves rows `from` … `to` − 1 of `solved` towards the x with (I + c Σ yyᵀ)x = (1 + c) Σ y, where c is the confidence
 * and y are the rows of `fixed` that a row of a sparse matrix names. Conjugate gradients stop once the residual has
 * shrunk by `tolerance`, or after `steps`. `work` has room for three rows.
 */
export function refineRows(
  from: usize,
  to: usize,
  offsets: usize,
  columns: usize,
  fixed: usize,
  solved: usize,
  stride: usize,
  confidence: f32,
  tolerance: f32,
  steps: usize,
  work: usize,
): void {
  const residual = work;
  const direction = work + stride;
  const image = direction + stride;
  for (let row = from; row < to; row++) {
    const x = solved + row * stride;
    const chosen = columns + (indexAt(offsets, row) << 2);
    const count = indexAt(offsets, row + 1) - indexAt(offsets, row);
    applySystem(residual, x, chosen, count, fixed, stride, confidence, 1 + confidence);
    memory.copy(direction, residual, stride);
    let square = dot(residual, residual, stride);
    const enough = max<f32>(tolerance * tolerance * square, 1e-20);
    for (let step: usize = 0; step < steps && square > enough; step++) {
      applySystem(image, direction, chosen, count, fixed, stride, confidence, 0);
      const length = square / dot(direction, image, stride);
      addVector(x, direction, -length, stride);
      addVector(residual, image, -length, stride);
      const before = square;
      square = dot(residual, residual, stride);
      const kept = f32x4.splat(square / before);
      for (let at: usize = 0; at < stride; at += 16) {
        v128.store(
          direction + at,
          f32x4.add(v128.load(residual + at), f32x4.mul(kept, v128.load(direction + at))),
        );
      }
    }
  }
}
