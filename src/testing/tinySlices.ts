import { filterRows } from '../core/data/sparse';
import { seeded } from '../core/random';

/** The entries of a dense table that are not null. */
export function sparseOf(table) {
  const rows = table.map((row) => row.flatMap((value, item) => (value === null ? [] : [{ item, value }])));
  const offsets = new Int32Array(rows.length + 1);
  rows.forEach((row, user) => (offsets[user + 1] = offsets[user] + row.length));
  return {
    users: table.length,
    items: table[0].length,
    offsets,
    item: Int32Array.from(rows.flat(), ({ item }) => item),
    value: Float32Array.from(rows.flat(), ({ value }) => value),
  };
}

/** A slice from a user-by-item table of stars, with null for no rating. */
export function sliceOf(table) {
  const ratings = sparseOf(table);
  const likes = filterRows(ratings, (row) => ratings.value[row] >= 4);
  return {
    feedback: 'ratings',
    ratings,
    likes,
    pairs: { ...filterRows(ratings, () => false), other: new Int32Array() },
  };
}

export const tableOf = (users, items, cell) =>
  Array.from({ length: users }, (_, user) => Array.from({ length: items }, (_, item) => cell(user, item)));

export function randomSlice(users, items, density) {
  const rng = seeded(1, users, items);
  return sliceOf(tableOf(users, items, () => (rng.float() < density ? 1 + rng.int(5) : null)));
}
