import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomLcg, range } from 'd3';

/** Synthetic ratings with a long tail and eight tastes. */
export function generate(path, users, items, ratings) {
  const random = randomLcg(0.5);
  writeFileSync(path, 'user,item,rating\n');
  for (const user of range(users)) {
    const seen = new Set();
    while (seen.size < ratings / users) seen.add(Math.floor(items * random() ** 2.5));
    const stars = (item) =>
      1 + Math.floor(3 * random()) + 2 * Number(item % 8 === user % 8 || item % 5 === 0);
    appendFileSync(path, Array.from(seen, (item) => `${user},${item},${stars(item)}\n`).join(''));
  }
  return path;
}

/** Calls `work` with a folder that is deleted afterwards. */
export async function withFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'tangency-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A log in which most users have too few rows to be scored. */
export const sparseLog = (folder) => generate(join(folder, 'sparse.csv'), 100_000, 30_000, 400_000);
