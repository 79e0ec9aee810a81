export interface DataTable {
  columns: string[];
  rows: (string | number)[][];
  /** The key to its marks. CSV, which is for programs, leaves it out. */
  note?: string;
  /** What the page adds to a cell: it is bold if the `best`, and says its `detail` under the pointer. */
  lookOf?(row: number, column: number): { best?: boolean; detail?: string } | undefined;
}

/** Whether a column holds words, which are set to the left, and not numbers. */
export const isWords = (rows: DataTable['rows'], column: number): boolean =>
  !rows.some((row) => /^[-+−<]?\d/.test(String(row[column])));
