import { roundUp, type Arena } from './arena';
import { rowsOf, selector, type Ranking, type Request } from './rank';
import { maskOf, type Sparse } from './sparse';

interface Cosine {
  norms: Float32Array;
  shrink: number;
  progress: (share: number) => void;
}

/**
 * Ranks the positive entries in each row of XW, for sparse X of 0 and 1 and sparse W, in time that grows with the
 * entries and not the columns. With a `cosine`, entry ij is first divided by normᵢ · normⱼ + shrink.
 */
export function rankSums(
  arena: Arena,
  request: Request,
  x: Omit<Sparse, 'value'>,
  w: Sparse,
  cosine?: Cosine,
): Ranking {
  const { kernels } = arena;
  const width = roundUp(request.columns, 64);
  const padded = new Float32Array(width).fill(1);
  padded.set(cosine?.norms ?? []);
  const [chosen, offsets, columns, values, norms] = [x.item, w.offsets, w.item, w.value, padded].map(
    (array) => arena.put(array),
  );
  const mask = maskOf(w.value);
  const [sums, scores, taken, marks] = [width, width, width, width / 16].map((count) =>
    arena.allocate(count),
  );
  const { ranking, exclude, select } = selector(arena, request);
  const takenColumns = arena.ints(taken, width);
  const allMarks = arena.ints(marks, width / 16);
  const meanLength = w.item.length / Math.max(1, w.offsets.length - 1);

  const rows = rowsOf(request);
  rows.forEach((row, done) => {
    const length = x.offsets[row + 1] - x.offsets[row];
    const crowded = length * meanLength > width / 2;
    kernels.addRows(
      sums,
      crowded ? 0 : marks,
      chosen + 4 * x.offsets[row],
      length,
      offsets,
      columns,
      values,
      mask,
    );
    if (crowded) allMarks.fill(-1);
    exclude(row, sums, 0);
    const count = kernels.takeMarked(
      scores,
      taken,
      sums,
      marks,
      width,
      cosine?.norms[row] ?? 1,
      norms,
      cosine?.shrink ?? 0,
    );
    select(row, scores, count, 0, takenColumns);
    if ((rows.length - 1 - done) % 256 === 0) cosine?.progress((done + 1) / rows.length);
  });
  return ranking;
}
