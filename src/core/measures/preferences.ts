import type { Pairs } from '../data/sparse';

export function strictPreferences({ offsets, value }: Pairs, user: number): number {
  let count = 0;
  for (let row = offsets[user]; row < offsets[user + 1]; row++) if (value[row] !== 0.5) count++;
  return count;
}

/**
 * How many of a user's strict preferences with an item in the top k the ranking orders rightly. Items that it
 * leaves out rank last, and a preference between two of those counts as half right.
 */
export function judgePreferences(
  { offsets, item, other, value }: Pairs,
  user: number,
  ranking: ArrayLike<number>,
  k = Infinity,
): { right: number; total: number } {
  const positions = new Map<number, number>();
  for (let position = 0; position < ranking.length; position++) positions.set(ranking[position], position);
  let right = 0;
  let total = 0;
  for (let row = offsets[user]; row < offsets[user + 1]; row++) {
    const first = positions.get(item[row]) ?? Number.MAX_VALUE;
    const second = positions.get(other[row]) ?? Number.MAX_VALUE;
    if (value[row] === 0.5 || Math.min(first, second) >= k) continue;
    total++;
    right += first === second ? 0.5 : Number(first < second === (value[row] === 1));
  }
  return { right, total };
}
