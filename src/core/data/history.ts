import { mean } from 'd3';
import type { Slice } from './slice';
import { itemCounts, itemsOf, rowCount } from './sparse';

/** How many ratings and comparisons a user gave. */
export const historyLength = ({ ratings, pairs }: Slice, user: number): number =>
  rowCount(ratings, user) + rowCount(pairs, user);

/** The items that a user rated or compared, each time they did. */
function itemsMet({ ratings, pairs }: Slice, user: number): ArrayLike<number> {
  if (!rowCount(pairs, user)) return itemsOf(ratings, user);
  return [
    ...itemsOf(ratings, user),
    ...itemsOf(pairs, user),
    ...itemsOf({ ...pairs, item: pairs.other }, user),
  ];
}

/** How many ratings and comparisons each item is in. */
export function appearances({ ratings, pairs }: Slice): Int32Array {
  const counts = itemCounts(ratings);
  for (const side of [pairs.item, pairs.other]) for (const item of side) counts[item]++;
  return counts;
}

/** How mainstream items and users are, from 0 to 1. */
export interface Mainstream {
  /** The share of all rows that go to less known items; equally known ones count half. */
  item: Float32Array;
  /** The mean of that over the user's history; 0 with no history. */
  user: Float32Array;
}

export function mainstreamOf(slice: Slice): Mainstream {
  const { ratings, pairs } = slice;
  const counts = appearances(slice);
  const rowsAt = new Map<number, number>();
  for (const count of counts) rowsAt.set(count, (rowsAt.get(count) ?? 0) + count);
  const total = ratings.item.length + 2 * pairs.item.length;
  const shareAt = new Map<number, number>();
  [...rowsAt]
    .sort(([a], [b]) => a - b)
    .reduce((below, [count, rows]) => {
      shareAt.set(count, (below + rows / 2) / total);
      return below + rows;
    }, 0);
  const item = Float32Array.from(counts, (count) => shareAt.get(count) || 0);
  const user = new Float32Array(ratings.users).map((_, index) => {
    const met = itemsMet(slice, index);
    let sum = 0;
    for (let k = 0; k < met.length; k++) sum += item[met[k]];
    return sum / (met.length || 1);
  });
  return { item, user };
}

/** An item in a user's history: its rating on the 1–5 scale or, among pairs, the share of its comparisons that it won. */
export interface HistoryEntry {
  item: number;
  value: number;
}

/** A user's history, each item once. */
export function historyOf({ feedback, ratings, pairs }: Slice, user: number): HistoryEntry[] {
  const values = new Map<number, number[]>();
  const add = (item: number, value: number) => values.set(item, [...(values.get(item) ?? []), value]);
  const table = feedback === 'pairs' ? pairs : ratings;
  for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
    add(table.item[row], table.value[row]);
    if (feedback === 'pairs') add(pairs.other[row], 1 - pairs.value[row]);
  }
  return Array.from(values, ([item, own]) => ({ item, value: mean(own) ?? 0 }));
}
