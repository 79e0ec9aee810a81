import { historyOf } from './history';
import type { Slice } from './slice';
import { filterRows, findRow, itemCounts, itemsOf, rowCount, type Pattern, type Ratings } from './sparse';

/** Who has rated or compared what, each once. */
export function itemsMetBy(slice: Slice): Ratings {
  if (slice.feedback !== 'pairs') return slice.ratings;
  const { users, items } = slice.pairs;
  const rows = Array.from({ length: users }, (_, user) =>
    historyOf(slice, user).sort((a, b) => a.item - b.item),
  );
  const offsets = new Int32Array(users + 1);
  rows.forEach((row, user) => (offsets[user + 1] = offsets[user] + row.length));
  const entries = rows.flat();
  return {
    users,
    items,
    offsets,
    item: Int32Array.from(entries, ({ item }) => item),
    value: Float32Array.from(entries, ({ value }) => value),
  };
}

/** What users liked. Among comparisons, that is what won at least half of a user's. */
export function likesOf(slice: Slice): Ratings {
  if (slice.feedback !== 'pairs') return slice.likes;
  const met = itemsMetBy(slice);
  return filterRows(met, (row) => met.value[row] >= 0.5);
}

/** Each item's cosine with `item`: c / √(nᵢnⱼ), for items with nᵢ and nⱼ users, c of them the same. */
export function cosinesWith(pattern: Pattern, item: number): Float32Array {
  const [counts, shared] = [itemCounts(pattern), new Float32Array(pattern.items)];
  for (let user = 0; user < pattern.users; user++) {
    if (findRow(pattern, user, item) >= 0) for (const other of itemsOf(pattern, user)) shared[other]++;
  }
  return shared.map((count, other) => count && count / Math.sqrt(counts[item] * counts[other]));
}

function bitCount(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The same cosine for one pair at a time, from each item's users. Only items with many users are kept as bits. */
export function pairCosine(byItem: Pattern): (i: number, j: number) => number {
  const words = Math.ceil(byItem.items / 32);
  const bits = new Map<number, Int32Array>();
  function bitsOf(item: number): Int32Array {
    if (!bits.has(item)) {
      const set = new Int32Array(words);
      for (const user of itemsOf(byItem, item)) set[user >>> 5] |= 1 << user;
      bits.set(item, set);
    }
    return bits.get(item)!;
  }
  function shared(rarer: number, commoner: number): number {
    let count = 0;
    if (rowCount(byItem, rarer) * 8 < words) {
      for (const user of itemsOf(byItem, rarer)) count += Number(findRow(byItem, commoner, user) >= 0);
    } else {
      const [one, other] = [bitsOf(rarer), bitsOf(commoner)];
      for (let word = 0; word < words; word++) count += bitCount(one[word] & other[word]);
    }
    return count;
  }
  const found = new Map<number, number>();
  return (i, j) => {
    const key = Math.min(i, j) * byItem.users + Math.max(i, j);
    if (!found.has(key)) {
      const [ni, nj] = [rowCount(byItem, i), rowCount(byItem, j)];
      found.set(key, (ni < nj ? shared(i, j) : shared(j, i)) / Math.sqrt(ni * nj || 1));
    }
    return found.get(key)!;
  };
}
