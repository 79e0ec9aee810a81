import { sum } from 'd3';
import type { Dataset } from '../data/dataset';
import { eventsOf, goalTest, type HitRule } from '../data/events';
import { pricesOf } from '../data/items';
import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { isHeldOut } from '../data/split';
import { listOf, type ListedItems } from '../models/model';
import { scoredUsers } from './measures';

/** For each scored user, the sum of what the hits in their top n are worth: by default, their number. */
export const hitTotals = (
  lists: ListedItems,
  heldOut: Slice,
  n: number,
  worth: (user: number, item: number) => number = () => 1,
): Float64Array =>
  Float64Array.from(scoredUsers(heldOut), (user) =>
    sum(listOf(lists, user, n), (item) => (findRow(heldOut.likes, user, item) < 0 ? 0 : worth(user, item))),
  );

/**
 * Gives what a user spent on an item in the test: each quantity times its own price or, without one, the item's. A
 * rating stands for one unit, and an item with no price counts as 0.
 */
export function spending(dataset: Dataset, parts: Uint8Array, { goals }: HitRule) {
  const [events, prices] = [eventsOf(dataset), pricesOf(dataset)];
  const { offsets, value, price } = events;
  const isGoal = goalTest(events, goals);
  return (user: number, item: number): number => {
    const usual = prices?.[item] ?? 0;
    if (dataset.scale.feedback === 'ratings') return usual;
    const row = findRow(dataset.ratings, user, item);
    let spent = 0;
    for (let event = offsets[row]; event < offsets[row + 1]; event++)
      if (isHeldOut(parts[event], 'test') && isGoal(event))
        spent += value[event] * (price && price[event] >= 0 ? price[event] : usual);
    return spent;
  };
}
