import { addScaled } from './vector';

// The steps of a block sweep. A matrix is symmetric, its size a multiple of eight, and kept as its lower triangle.

function lowerEntry(matrix: usize, size: usize, i: usize, j: usize): usize {
  return matrix + ((max(i, j) * size + min(i, j)) << 2);
}

/** Copies `width` columns, from `first` on, into panels (see `addPanels`). */
export function readColumns(matrix: usize, size: usize, first: usize, width: usize, panels: usize): void {
  for (let top: usize = 0; top < size; top += 8) {
    for (let j = first; j < first + width; j++) {
      for (let i = top; i < top + 8; i++, panels += 4)
        store<f32>(panels, load<f32>(lowerEntry(matrix, size, i, j)));
    }
  }
}

/** Copies panels back into the columns, and the negative of `block` where the columns cross the diagonal. */
export function writeColumns(
  matrix: usize,
  size: usize,
  first: usize,
  width: usize,
  panels: usize,
  block: usize,
): void {
  for (let top: usize = 0; top < size; top += 8) {
    for (let j = first; j < first + width; j++) {
      for (let i = top; i < top + 8; i++, panels += 4)
        store<f32>(lowerEntry(matrix, size, i, j), load<f32>(panels));
    }
  }
  for (let i: usize = 0; i < width; i++) {
    for (let j: usize = 0; j <= i; j++) {
      store<f32>(lowerEntry(matrix, size, first + i, first + j), -load<f32>(block + ((i * width + j) << 2)));
    }
  }
}

/** Inverts a block on the diagonal into `block`, by Gauss–Jordan. False if it is not positive definite. */
export function invertBlock(matrix: usize, size: usize, first: usize, width: usize, block: usize): bool {
  const stride = width << 2;
  for (let i: usize = 0; i < width; i++) {
    for (let j: usize = 0; j < width; j++) {
      store<f32>(block + i * stride + (j << 2), load<f32>(lowerEntry(matrix, size, first + i, first + j)));
    }
  }
  for (let k: usize = 0; k < width; k++) {
    const pivotRow = block + k * stride;
    const pivot = load<f32>(pivotRow + (k << 2));
    if (!(pivot > 0)) return false;
    for (let at = pivotRow; at < pivotRow + stride; at += 16)
      v128.store(at, f32x4.div(v128.load(at), f32x4.splat(pivot)));
    for (let row = block; row < block + width * stride; row += stride) {
      if (row === pivotRow) continue;
      const scale = -load<f32>(row + (k << 2));
      for (let at: usize = 0; at < stride; at += 16)
        addScaled(row + at, v128.load(pivotRow + at), f32x4.splat(scale));
      store<f32>(row + (k << 2), scale / pivot);
    }
    store<f32>(pivotRow + (k << 2), 1 / pivot);
  }
  return true;
}
