import { roundUp, type Arena } from './arena';
import { maskOf, selectRows, sparseMultiplier, type Sparse } from './sparse';
import { allocateStrips, multiplyStrips, partOf, side, stripRowBytes, type Strips } from './strips';

/** `width` columns of XᵀX, from `first` on. They are C above the diagonal, and D on it. */
export interface GramBlock {
  first: number;
  width: number;
  /** The upper triangle of D. */
  diagonal: Strips;
  /** out = CᵀS, for a strip S of `first` rows. */
  multiply(out: number, strip: number): void;
}

const blockWidth = 256;
/** What the sparse product spends on an entry and on a row of X, where the dense one spends 1 on an entry of C. */
const sparseCost = { entry: 1.8, row: 8 };

/** XᵀX, padded with zeros to whole strips, from the rows of X and those of its transpose. */
export function gramBlocks(arena: Arena, byRow: Sparse, byColumn: Sparse): GramBlock[] {
  const { kernels } = arena;
  const [rows, size] = [byRow.offsets.length - 1, byColumn.offsets.length - 1];
  const padded = roundUp(size, side);
  const put = (array: Int32Array | Float32Array) => arena.put(array);
  const [offsets, columns, values] = [byRow.offsets, byRow.item, byRow.value].map(put);
  const chosen = put(byColumn.item);
  /** Each row's first entry in the block at hand or after it, and the same for the column at hand. */
  const [blockStarts, cursors] = [byRow.offsets, byRow.offsets].map(put);
  const mask = maskOf(byRow.value);
  const lines = arena.matrix(side, padded);
  /** YS for the rows that Y and Z share, after a row of zeros that stands for the rest of Z's. */
  const between = arena.allocate(side * (rows + 1));
  const offsetOf = (column: number) => byColumn.offsets[Math.min(column, size)];

  /** CᵀS = Zᵀ(YS), where Z is X in the block's columns and Y is X before them; nothing if C itself is quicker. */
  function sparseProduct(first: number, width: number): GramBlock['multiply'] | undefined {
    const reached = arena.ints(blockStarts, rows).slice();
    const lengthOf = (row: number) => reached[row] - byRow.offsets[row];
    const zRows = byColumn.item.subarray(offsetOf(first), offsetOf(first + width));
    const place = new Int32Array(rows);
    const shared = zRows.filter((row) => lengthOf(row) > 0 && place[row]++ === 0);
    const yCount = shared.reduce((sum, row) => sum + lengthOf(row), 0);
    const cost = sparseCost.entry * (yCount + zRows.length) + sparseCost.row * shared.length;
    if (cost >= first * width) return undefined;

    // Copied out and sorted by length, the rows are read in order, and the processor foresees where each ends.
    shared.sort((a, b) => lengthOf(a) - lengthOf(b)).forEach((row, k) => (place[row] = k + 1));
    const multiplyY = sparseMultiplier(arena, selectRows(byRow, shared, reached));
    const multiplyZ = sparseMultiplier(arena, {
      offsets: new Int32Array(width + 1).map((_, k) => offsetOf(first + k) - offsetOf(first)),
      item: zRows.map((row) => place[row]),
      value: byColumn.value.subarray(offsetOf(first), offsetOf(first + width)),
    });
    return (out, strip) => {
      kernels.prefetch(strip, first * stripRowBytes);
      multiplyY(between + stripRowBytes, stripRowBytes, 0, shared.length, strip);
      multiplyZ(out, stripRowBytes, 0, width, between);
    };
  }

  /** The block's columns down to the diagonal, from row `top` on, where the rows of X have their `starts`. */
  function count(first: number, width: number, top: number, starts: number): Strips {
    const entries = allocateStrips(arena, first + width - top, width);
    for (let left = first; left < first + width; left += side) {
      arena.floats(lines.at, side * padded).fill(0);
      for (let k = 0; k < side; k++) {
        const [from, to] = [offsetOf(left + k), offsetOf(left + k + 1)];
        kernels.addGramRow(
          lines.at + k * lines.stride,
          chosen + 4 * from,
          to - from,
          starts,
          cursors,
          columns,
          values,
          mask,
        );
      }
      for (let row = top; row <= left; row += side) {
        kernels.transposeSquare(entries(row - top, left - first), lines.at + 4 * row, lines.stride);
      }
    }
    return entries;
  }

  function block(first: number, width: number): GramBlock {
    arena.ints(blockStarts, rows).set(arena.ints(cursors, rows));
    const multiply = sparseProduct(first, width);
    if (multiply) return { first, width, diagonal: count(first, width, first, blockStarts), multiply };
    const entries = count(first, width, 0, offsets);
    return {
      first,
      width,
      diagonal: partOf(entries, first, 0),
      multiply: (out, strip) => multiplyStrips(arena, out, entries, width, strip, first, 1),
    };
  }

  // The narrow block comes first, where it costs least.
  const blocks: GramBlock[] = [];
  for (
    let first = 0, end = padded % blockWidth || blockWidth;
    first < padded;
    first = end, end += blockWidth
  ) {
    blocks.push(block(first, end - first));
  }
  return blocks;
}
