import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folders whose code is timed: this one, and the earlier release that TANGENCY_BASE may name. */
export const checkouts = [fileURLToPath(new URL('..', import.meta.url)), process.env.TANGENCY_BASE]
  .filter(Boolean)
  .map((folder) => resolve(folder));

/** A table's cell for another's figure, with ours as a share of it. */
export const versus = (ours, theirs, unit) =>
  theirs === undefined ? '' : `${theirs.toFixed(0)} ${unit} (${(ours / theirs).toFixed(2)})`;
