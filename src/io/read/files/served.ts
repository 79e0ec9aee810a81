import type { ReadOptions } from '../options';

/** Where the `tangency` server lists the files that were named to it. File k is at `SERVED_PATH/k`. */
export const SERVED_PATH = 'opened';

export interface ServedFiles {
  /** Differs from one run of the server to the next. */
  run: string;
  /** Changes when one of the files does. */
  stamp: string;
  /** Why the files can no longer be opened. */
  problem?: string;
  files: { path: string; found?: boolean }[];
  options: ReadOptions;
}
