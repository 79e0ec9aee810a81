export interface DataTable {
  columns: string[];
  rows: (string | number)[][];
  /** The key to its marks. CSV, which is for programs, leaves it out. */
  note?: string;
}

/** Whether a column holds words, which are set to the left, and not numbers. */
export const isWords = (rows: DataTable['rows'], column: number): boolean =>
  !rows.some((row) => /^[-+−<]?\d/.test(String(row[column])));
