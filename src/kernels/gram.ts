import { roundUp, type Arena } from './arena';
import { maskOf, type Sparse } from './sparse';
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
  const [chosen, weights] = [byColumn.item, byColumn.value].map(put);
  /** Each row's first entry in the block at hand or after it, and the same for the column at hand. */
  const [blockStarts, cursors] = [byRow.offsets, byRow.offsets].map(put);
  const mask = maskOf(byRow.value);
  const lines = arena.matrix(side, padded);
  const between = arena.allocate(side * (rows + 1));
  const offsetOf = (column: number) => byColumn.offsets[Math.min(column, size)];

  /** CᵀS = Zᵀ(YS), where Z is X in the block's columns and Y is X before them; nothing if C itself is quicker. */
  function sparseProduct(first: number, width: number): GramBlock['multiply'] | undefined {
    const reached = arena.ints(blockStarts, rows);
    const entries = byColumn.item.slice(offsetOf(first), offsetOf(first + width));
    // Only the rows that are in both Y and Z count. An empty one, at place 0, stands for the rest of Z's.
    const [starts, ends] = [[0], [0]];
    const place = new Int32Array(rows);
    let cost = sparseCost.entry * entries.length;
    for (let entry = 0; entry < entries.length; entry++) {
      const row = entries[entry];
      if (place[row] === 0 && reached[row] > byRow.offsets[row]) {
        place[row] = starts.push(byRow.offsets[row]) - 1;
        ends.push(reached[row]);
        cost += sparseCost.row + sparseCost.entry * (reached[row] - byRow.offsets[row]);
      }
      entries[entry] = place[row];
    }
    if (cost >= first * width) return undefined;

    const bounds = Array.from({ length: width + 1 }, (_, k) => offsetOf(first + k) - offsetOf(first));
    const [yStarts, yEnds, zOffsets] = [starts, ends, bounds].map((array) => put(Int32Array.from(array)));
    const [zColumns, zValues] = [put(entries), weights + 4 * offsetOf(first)];
    return (out, strip) => {
      kernels.prefetch(strip, first * stripRowBytes);
      kernels.multiplySparse(between, stripRowBytes, starts.length, yStarts, yEnds, columns, values, strip);
      kernels.multiplySparse(out, stripRowBytes, width, zOffsets, zOffsets + 4, zColumns, zValues, between);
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
