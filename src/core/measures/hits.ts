import type { Slice } from '../data/slice';
import { listOf, type Lists } from '../models/model';
import { hitsAmong, scoredUsers } from './measures';

export interface Hits {
  count: number;
  /** The sum of their prices, where there are prices. An item without one counts as 0. */
  value?: number;
}

/** The hits in the top `n` of all users' lists. */
export function hitsOfLists(
  lists: Pick<Lists, 'depth' | 'item'>,
  heldOut: Slice,
  n: number,
  prices?: (number | undefined)[],
): Hits {
  const items = Array.from(scoredUsers(heldOut)).flatMap((user) => {
    const list = Array.from(listOf(lists, user, n));
    const hit = hitsAmong(heldOut, user, list);
    return list.filter((_, rank) => hit[rank]);
  });
  return { count: items.length, value: prices && items.reduce((sum, item) => sum + (prices[item] ?? 0), 0) };
}
