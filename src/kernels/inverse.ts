import type { Arena, Matrix } from './arena';

/** Columns swept at once. */
const blockWidth = 192;
/** Columns updated at once, so that their panels stay in the second-level cache. */
const bandWidth = 384;

/**
 * The lower triangle of a positive definite matrix's inverse, packed row after row. It reads and overwrites the
 * lower triangle of the matrix, whose rows must be padded like its columns.
 *
 * Sweeping a block K of columns C = A[·, K], with P = A[K, K]⁻¹, sets A −= CPCᵀ, A[·, K] = CP and A[K, K] = −P.
 * All blocks swept leave −A⁻¹, after n³ operations that are nearly all in tiles.
 */
export function invert(
  arena: Arena,
  { at, size, width: n, stride }: Matrix,
  progress: (share: number) => void,
): Float32Array | 'not positive definite' {
  const { kernels } = arena;
  const block = arena.allocate(blockWidth * blockWidth);
  const columns = arena.allocate(n * blockWidth);
  const swept = arena.allocate(n * blockWidth);
  const entries = arena.floats(at, n * n);
  for (let k = size; k < n; k++) entries[k * n + k] = 1;

  for (let first = 0; first < n; first += blockWidth) {
    const width = Math.min(blockWidth, n - first);
    const panel = (row: number) => 4 * row * width;
    if (!kernels.invertBlock(at, n, first, width, block)) return 'not positive definite';
    kernels.readColumns(at, n, first, width, columns);

    arena.floats(swept, n * width).fill(0);
    for (let row = 0; row < n; row += 8) {
      for (let k = 0; k < width; k += 4) {
        kernels.addTile(
          swept + panel(row) + 32 * k,
          32,
          block + 4 * k,
          4 * width,
          columns + panel(row),
          32,
          width,
          1,
        );
      }
    }

    for (const [from, to] of [
      [0, first],
      [first + width, n],
    ]) {
      for (let left = from; left < to; left += bandWidth) {
        for (let row = left; row < n; row += 8) {
          if (row >= first && row < first + width) continue;
          const count = (Math.min(left + bandWidth, to, row + 8) - left) / 8;
          kernels.addPanels(
            at + row * stride + 4 * left,
            stride,
            swept + panel(row),
            columns + panel(left),
            count,
            width,
            -1,
          );
        }
      }
    }
    kernels.writeColumns(at, n, first, width, swept, block);
    progress((first + width) / n);
  }

  const inverse = new Float32Array((size * (size + 1)) / 2);
  for (let i = 0, packed = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) inverse[packed++] = -entries[i * n + j];
  }
  return inverse;
}
