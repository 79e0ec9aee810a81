import { addScaled } from './vector';

/**
 * out += scale · AᵀB, where A is depth × 4, B is depth × 8 and out is 4 × 8. All dense work comes through
 * here: the eight sums and their operands just fit the sixteen vector registers of x64.
 */
export function addTile(
  out: usize,
  outStride: usize,
  a: usize,
  aStride: usize,
  b: usize,
  bStride: usize,
  depth: usize,
  scale: f32,
): void {
  let left0 = f32x4.splat(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  for (const end = b + depth * bStride; b < end; a += aStride, b += bStride) {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    let x = v128.load32_splat(a);
    left0 = f32x4.add(left0, f32x4.mul(x, left));
    right0 = f32x4.add(right0, f32x4.mul(x, right));
    x = v128.load32_splat(a, 4);
    left1 = f32x4.add(left1, f32x4.mul(x, left));
    right1 = f32x4.add(right1, f32x4.mul(x, right));
    x = v128.load32_splat(a, 8);
    left2 = f32x4.add(left2, f32x4.mul(x, left));
    right2 = f32x4.add(right2, f32x4.mul(x, right));
    x = v128.load32_splat(a, 12);
    left3 = f32x4.add(left3, f32x4.mul(x, left));
    right3 = f32x4.add(right3, f32x4.mul(x, right));
  }
  const scales = f32x4.splat(scale);
  addRow(out, left0, right0, scales);
  addRow(out + outStride, left1, right1, scales);
  addRow(out + 2 * outStride, left2, right2, scales);
  addRow(out + 3 * outStride, left3, right3, scales);
}

function addRow(out: usize, left: v128, right: v128, scales: v128): void {
  addScaled(out, left, scales);
  addScaled(out + 16, right, scales);
}

/**
 * out += scale · ABᵀ for one panel of A and `count` panels of B, so out is 8 × 8·count.
 * A panel holds eight rows of `depth` numbers, column by column.
 */
export function addPanels(
  out: usize,
  outStride: usize,
  a: usize,
  b: usize,
  count: usize,
  depth: usize,
  scale: f32,
): void {
  for (const end = out + (count << 5); out < end; out += 32, b += depth << 5) {
    addTile(out, outStride, a, 32, b, 32, depth, scale);
    addTile(out + 4 * outStride, outStride, a + 16, 32, b, 32, depth, scale);
  }
}
