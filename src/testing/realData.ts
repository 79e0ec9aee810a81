import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const folder = process.env.TANGENCY_DATA;

/** Tests on real data skip while TANGENCY_DATA is unset. */
export const noRealData = !folder;

/** The path of a real dataset; once the folder is set, a missing file fails the test. */
export function realData(name) {
  const path = resolve(folder ?? '', name);
  if (!folder || !existsSync(path)) throw new Error(`TANGENCY_DATA has no ${name} (looked for ${path})`);
  return path;
}
