import type { Separator } from '../options';

export interface GridRow {
  cells: string[];
  line: number;
}

export type RowVisitor = (cells: string[], line: number) => void;

/** Rows of text cells, from any kind of file. Blank rows are left out. */
export interface Grid {
  /** The first rows. */
  top: GridRow[];
  /** Only text has these two. */
  lines?: string[];
  separator?: Separator;
  /** Set by formats that always name their columns. */
  headed?: boolean;
  /** Of a workbook. */
  otherSheets?: string[];
  /** The time zone that the file names for its times, which the cells give in UTC. */
  zone?: string;
  each(visit: RowVisitor, advance?: (bytes: number) => void): Promise<void>;
}
