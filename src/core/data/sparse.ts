/** A sparse user-by-item pattern. User u's rows are offsets[u] … offsets[u + 1] − 1, by rising item. */
export interface Pattern {
  users: number;
  items: number;
  offsets: Int32Array;
  item: Int32Array;
}

export interface Ratings extends Pattern {
  value: Float32Array;
  /** In a slice that trains and has times: how long before its end the row's last event lies, in spans of the data. */
  age?: Float32Array;
}

/**
 * Comparisons, grouped by user like a `Pattern`. `item` is always the lower index of the two, so the order
 * in which a file wrote them cannot matter. `value` is 1 if `item` won, 0 if `other` won and 0.5 for a tie.
 */
export interface Pairs extends Ratings {
  other: Int32Array;
}

/** 0 … count − 1. A typed array's `map` would take several times as long. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let index = 0; index < count; index++) all[index] = index;
  return all;
}

export const noRatings = (users: number, items: number): Ratings => ({
  users,
  items,
  offsets: new Int32Array(users + 1),
  item: new Int32Array(),
  value: new Float32Array(),
});

export const asOnes = (ratings: Ratings): Ratings => ({
  ...ratings,
  value: new Float32Array(ratings.item.length).fill(1),
});

export const rowCount = ({ offsets }: Pattern, user: number): number => offsets[user + 1] - offsets[user];

export const itemsOf = ({ offsets, item }: Pattern, user: number): Int32Array =>
  item.subarray(offsets[user], offsets[user + 1]);

/** The row that holds (user, item), or −1. */
export function findRow({ offsets, item }: Pattern, user: number, wanted: number): number {
  let low = offsets[user];
  let high = offsets[user + 1] - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    if (item[middle] === wanted) return middle;
    if (item[middle] < wanted) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

export function itemCounts({ items, item }: Pattern): Int32Array {
  const counts = new Int32Array(items);
  for (let row = 0; row < item.length; row++) counts[item[row]]++;
  return counts;
}

/** The ratings or comparisons whose row passes `keep`. */
export function filterRows<T extends Ratings | Pairs>(table: T, keep: (row: number) => boolean): T {
  const offsets = new Int32Array(table.users + 1);
  const kept = new Int32Array(table.item.length);
  let count = 0;
  for (let user = 0; user < table.users; user++) {
    for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
      if (keep(row)) kept[count++] = row;
    }
    offsets[user + 1] = count;
  }
  const gather = <C extends Int32Array | Float32Array>(column: C, into: C): C => {
    for (let k = 0; k < count; k++) into[k] = column[kept[k]];
    return into;
  };
  return {
    ...table,
    offsets,
    item: gather(table.item, new Int32Array(count)),
    value: gather(table.value, new Float32Array(count)),
    ...(table.age && { age: gather(table.age, new Float32Array(count)) }),
    ...('other' in table && { other: gather(table.other, new Int32Array(count)) }),
  };
}

/** The same ratings by item: the result's "users" are the items. */
export function transpose(ratings: Ratings): Ratings {
  const offsets = new Int32Array(ratings.items + 1);
  itemCounts(ratings).forEach((count, index) => (offsets[index + 1] = offsets[index] + count));
  const next = offsets.slice();
  const item = new Int32Array(ratings.item.length);
  const value = new Float32Array(ratings.item.length);
  for (let user = 0; user < ratings.users; user++) {
    for (let row = ratings.offsets[user]; row < ratings.offsets[user + 1]; row++) {
      const at = next[ratings.item[row]]++;
      item[at] = user;
      value[at] = ratings.value[row];
    }
  }
  return { users: ratings.items, items: ratings.users, offsets, item, value };
}
