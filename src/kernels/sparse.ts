import type { Arena } from './arena';

/** A sparse matrix by rows. Row r runs from offsets[r] to offsets[r + 1] − 1, by rising column. */
export interface Sparse {
  offsets: Int32Array;
  item: Int32Array;
  value: Float32Array;
}

/** The kernels' `mask` for these values: see ./assembly/sparse.ts. */
export function maskOf(values: Float32Array): number {
  for (let entry = 1; entry < values.length; entry++) if (values[entry] !== values[0]) return -1;
  return 0;
}

/** Copies X into the arena. Each call sets `count` rows of `out` to those of XS from `first` on, for a strip S. */
export function sparseMultiplier(
  arena: Arena,
  { offsets, item, value }: Sparse,
): (out: number, outStride: number, first: number, count: number, strip: number) => void {
  const mask = maskOf(value);
  const [bounds, columns, values] = [offsets, item, mask ? value : value.subarray(0, 1)].map((array) =>
    arena.put(array),
  );
  return (out, outStride, first, count, strip) =>
    arena.kernels.multiplySparse(out, outStride, count, bounds + 4 * first, columns, values, mask, strip);
}

/** The given rows, in their order, each up to its entry in `ends`. */
export function selectRows(
  { offsets, item, value }: Sparse,
  rows: Int32Array,
  ends = offsets.subarray(1),
): Sparse {
  const bounds = new Int32Array(rows.length + 1);
  rows.forEach((row, k) => (bounds[k + 1] = bounds[k] + ends[row] - offsets[row]));
  const count = bounds[rows.length];
  const selected = { offsets: bounds, item: new Int32Array(count), value: new Float32Array(count) };
  rows.forEach((row, k) => {
    for (let entry = offsets[row], at = bounds[k]; entry < ends[row]; entry++, at++) {
      selected.item[at] = item[entry];
      selected.value[at] = value[entry];
    }
  });
  return selected;
}
