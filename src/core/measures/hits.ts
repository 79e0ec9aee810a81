import { sum } from 'd3';
import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { listOf, type ListedItems } from '../models/model';
import { sides, type Side } from '../portfolio/switch';
import { scoredUsers } from './measures';

export interface Hits {
  count: number;
  /** The sum of their prices, where there are prices. An item without one counts as 0. */
  value?: number;
}

/** Two policies' hits in the top n, and the users for whom the first has more, and fewer. */
export interface HitsCompared extends Record<Side, Hits> {
  winners: number;
  losers: number;
}

export function compareHits(
  lists: Record<Side, ListedItems>,
  heldOut: Slice,
  n: number,
  prices?: (number | undefined)[],
): HitsCompared {
  const users = Array.from(scoredUsers(heldOut));
  const [own, other] = sides.map((side) =>
    users.map((user) =>
      Array.from(listOf(lists[side], user, n)).filter((item) => findRow(heldOut.likes, user, item) >= 0),
    ),
  );
  const [personalized, popular] = [own.flat(), other.flat()].map((items) => ({
    count: items.length,
    value: prices && sum(items, (item) => prices[item]),
  }));
  const counted = (sign: number) =>
    sum(own, ({ length }, k) => Number(Math.sign(length - other[k].length) === sign));
  return { personalized, popular, winners: counted(1), losers: counted(-1) };
}
