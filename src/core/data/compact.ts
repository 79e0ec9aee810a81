import { appearances, historyLength } from './history';
import type { Slice } from './slice';
import { indices, type Pairs, type Ratings } from './sparse';

/** A slice without the users and items that have no row in it, and the indices that those who remain had. */
export interface Compacted {
  slice: Slice;
  users: Int32Array;
  items: Int32Array;
}

const indicesWhere = (count: number, test: (index: number) => boolean) => indices(count).filter(test);

/** Whoever arrives after a cut takes up indices, which must not shift a model's random draws. */
export function compact(slice: Slice): Compacted {
  const counts = appearances(slice);
  const users = indicesWhere(slice.ratings.users, (user) => historyLength(slice, user) > 0);
  const items = indicesWhere(counts.length, (item) => counts[item] > 0);
  const place = new Int32Array(counts.length);
  items.forEach((item, index) => (place[item] = index));
  const renumber = <T extends Ratings | Pairs>(table: T): T => ({
    ...table,
    users: users.length,
    items: items.length,
    offsets: new Int32Array(users.length + 1).map((_, k) =>
      k < users.length ? table.offsets[users[k]] : table.item.length,
    ),
    item: table.item.map((item) => place[item]),
    ...('other' in table && { other: table.other.map((item) => place[item]) }),
  });
  const { ratings, likes, pairs, goals } = slice;
  const tables = {
    ratings: renumber(ratings),
    likes: renumber(likes),
    pairs: renumber(pairs),
    goals: goals && renumber(goals),
  };
  const kept = new Set(slice.wanted);
  const wanted = slice.wanted && indicesWhere(users.length, (place) => kept.has(users[place]));
  return { slice: { ...slice, ...tables, wanted }, users, items };
}
