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
