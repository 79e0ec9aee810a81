import type { Arena } from './arena';
import type { GramBlock } from './gram';
import { allocateStrips, multiplyStrips, partOf, side, stripRowBytes, type Strips } from './strips';

/**
 * Each call gives P = (XᵀX + λI)⁻¹, in the memory of the call before. Its first `size` rows and columns count.
 *
 * It is found by bordering. If P inverts the columns so far, and the next block is C above the diagonal and D on it,
 * then with T = PC and S = D + λI − CᵀT the inverse grows to [P + TS⁻¹Tᵀ, −TS⁻¹; −S⁻¹Tᵀ, S⁻¹]. T takes two thirds of
 * the n³ operations, and most of those are saved if the sparsest columns of X come first.
 */
export function gramInverter(
  arena: Arena,
  blocks: GramBlock[],
  size: number,
): (regularisation: number, progress: (share: number) => void) => Strips | 'not positive definite' {
  const { kernels } = arena;
  const widest = Math.max(0, ...blocks.map(({ width }) => width));
  const padded = blocks.reduce((sum, { width }) => sum + width, 0);
  const inverse = allocateStrips(arena, padded, padded);
  const transposedT = allocateStrips(arena, widest, padded);
  const work = arena.allocate(widest);

  function transpose(out: Strips, from: Strips, { first, width }: GramBlock): void {
    for (let i = 0; i < first; i += side) {
      for (let j = 0; j < width; j += side) kernels.transposeSquare(out(i, j), from(j, i), stripRowBytes);
    }
  }

  function setComplement(s: Strips, t: Strips, block: GramBlock, regularisation: number): void {
    const { first, width, diagonal } = block;
    const memory = new Float32Array(kernels.memory.buffer);
    const index = (matrix: Strips, i: number, j: number) => (matrix(i, j - (j % side)) >> 2) + (j % side);
    for (let j = 0; j < width; j += side) block.multiply(s(0, j), t(0, j));
    for (let j = 0; j < width; j++) {
      const [column, given] = [index(s, 0, j), index(diagonal, 0, j)];
      for (let i = 0; i <= j; i++) {
        const ridge = i < j ? 0 : first + j < size ? regularisation : 1;
        const entry = memory[given + i * side] + ridge - memory[column + i * side];
        memory[column + i * side] = memory[index(s, j, i)] = entry;
      }
    }
  }

  return (regularisation, progress) => {
    for (const block of blocks) {
      const { first, width } = block;
      const [above, beside] = [partOf(inverse, 0, first), partOf(inverse, first, 0)];
      const s = partOf(inverse, first, first);
      for (let j = 0; j < first; j += side) block.multiply(transposedT(0, j), inverse(0, j));
      transpose(above, transposedT, block);
      setComplement(s, above, block, regularisation);
      if (!kernels.invertBlock(s(0, 0), padded * stripRowBytes, width, work)) return 'not positive definite';

      for (let j = 0; j < first; j += side)
        multiplyStrips(arena, beside(0, j), s, width, transposedT(0, j), width, -1);
      transpose(above, beside, block);
      // Only the upper triangle is worked out, a band of rows at a time so that their part of T stays in the cache.
      for (let top = 0; top < first; top += widest) {
        for (let j = top; j < first; j += side) {
          for (let i = top; i <= j && i < top + widest; i += side) {
            kernels.addStripProduct(inverse(i, j), transposedT(0, i), beside(0, j), width, -1);
            if (i < j) kernels.transposeSquare(inverse(j, i), inverse(i, j), stripRowBytes);
          }
        }
      }
      progress(((first + width) / padded) ** 3);
    }
    return inverse;
  };
}
