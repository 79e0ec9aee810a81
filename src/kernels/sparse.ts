/** A sparse matrix by rows. Row r runs from offsets[r] to offsets[r + 1] − 1, by rising column. */
export interface Sparse {
  offsets: Int32Array;
  item: Int32Array;
  value: Float32Array;
}
