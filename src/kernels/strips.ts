import type { Arena } from './arena';

/** The columns of a strip, and the rows and columns of a square: see ./assembly/strips.ts. */
export const side = 16;
export const stripRowBytes = 4 * side;

/** A matrix that is stored in strips, as the address of a row in the strip that starts at a column. */
export type Strips = (row: number, column: number) => number;

export function allocateStrips(arena: Arena, rows: number, columns: number): Strips {
  const at = arena.allocate(rows * columns);
  return (row, column) => at + 4 * column * rows + stripRowBytes * row;
}

/** The part of a matrix that starts at a row and a column. */
export const partOf =
  (matrix: Strips, top: number, left: number): Strips =>
  (row, column) =>
    matrix(top + row, left + column);

/** out = scale · AᵀB, where A is `depth` × `width`, and B and out are strips. */
export function multiplyStrips(
  arena: Arena,
  out: number,
  a: Strips,
  width: number,
  b: number,
  depth: number,
  scale: number,
): void {
  arena.floats(out, width * side).fill(0);
  for (let i = 0; i < width; i += side)
    arena.kernels.addStripProduct(out + i * stripRowBytes, a(0, i), b, depth, scale);
}
