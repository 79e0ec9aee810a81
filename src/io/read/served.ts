import type { ReadOptions } from './options';

/** Where the `tangency` server lists the files that were named to it. File k is at `SERVED_PATH/k`. */
export const SERVED_PATH = 'opened';

export interface Served {
  /** Differs from one run of the server to the next. */
  run: string;
  files: { path: string; found?: boolean }[];
  options: ReadOptions;
}
