import { mean, range } from 'd3';
import { historyOf } from '../data/history';
import type { Slice } from '../data/slice';
import { itemCounts, rowCount, type Ratings } from '../data/sparse';

/** What each user made of each item, from 1 to 5: the share of its comparisons that it won, or else its rating. */
export function gradesOf(slice: Slice): Ratings {
  if (slice.feedback !== 'pairs') return slice.ratings;
  const { users, items } = slice.ratings;
  const offsets = new Int32Array(users + 1);
  const rows = range(users).flatMap((user) => {
    const own = new Map([
      ...historyOf({ ...slice, feedback: 'ratings' }, user).map(({ item, value }) => [item, value] as const),
      ...historyOf(slice, user).map(({ item, value }) => [item, 1 + 4 * value] as const),
    ]);
    offsets[user + 1] = offsets[user] + own.size;
    return [...own].sort(([a], [b]) => a - b);
  });
  const item = Int32Array.from(rows, (row) => row[0]);
  return { users, items, offsets, item, value: Float32Array.from(rows, (row) => row[1]) };
}

/** An item's bias is shrunk as if this many more users had found it average. */
const shrinkage = 10;
const rounds = 3;

/** Splits each grade into the overall mean, its user's bias, its item's bias and a residual. */
export function withoutBiases(grades: Ratings): { bias: Float64Array; residuals: Ratings } {
  const { offsets, item, value } = grades;
  const overall = mean(value) ?? 0;
  const counts = itemCounts(grades);
  const left = new Float32Array(value.length);
  let bias = new Float64Array(grades.items);
  for (let round = 0; round < rounds; round++) {
    const next = new Float64Array(grades.items);
    for (let user = 0; user < grades.users; user++) {
      let total = 0;
      for (let row = offsets[user]; row < offsets[user + 1]; row++)
        total += value[row] - overall - bias[item[row]];
      const generosity = total / (rowCount(grades, user) + 1);
      for (let row = offsets[user]; row < offsets[user + 1]; row++) {
        left[row] = value[row] - overall - generosity;
        next[item[row]] += left[row] / (counts[item[row]] + shrinkage);
      }
    }
    bias = next;
  }
  return { bias, residuals: { ...grades, value: left.map((rest, row) => rest - bias[item[row]]) } };
}
