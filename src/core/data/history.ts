import { mean, range, sort } from 'd3';
import { counted, listed } from '../numbers';
import { seeded, shuffle } from '../random';
import { observations } from './dataset';
import { eventsOf, type HitRule, type Numbers } from './events';
import { cutSlice, type Slice, type SliceOptions } from './slice';
import { itemCounts, itemsOf, noRatings, rowCount } from './sparse';
import { isHeldOut, isKnown } from './split';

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

/** One event, in the file's units. `id` is its place among all of the user's events as they are stored. */
export interface UserEvent {
  id: number;
  item: number;
  /** In a comparison, the second item. */
  other?: number;
  value: number;
  time?: number;
  kind?: number;
}

/** The events that models learn from, and those that score. */
export type UserEvents = Record<'known' | 'heldOut', UserEvent[]>;

/** In order of time or, without times, in one random order. */
export function eventsOfUser(data: Numbers, parts: Uint8Array, user: number): UserEvents {
  const rows = observations(data);
  const { offsets, value, time, kind } = eventsOf(data);
  const first = offsets[rows.offsets[user]];
  const all = range(rows.offsets[user], rows.offsets[user + 1]).flatMap((row) =>
    range(offsets[row], offsets[row + 1]).map((event) => ({
      id: event - first,
      item: rows.item[row],
      other: 'other' in rows ? rows.other[row] : undefined,
      value: value[event],
      time: time?.[event],
      kind: kind?.[event],
    })),
  );
  const ordered = time ? sort(all, (event) => event.time) : shuffle(all, seeded(user, 'history'));
  const where = (test: typeof isKnown) => ordered.filter(({ id }) => test(parts[first + id], 'test'));
  return { known: where(isKnown), heldOut: where(isHeldOut) };
}

/** A change to a user's history. */
export interface WhatIf {
  /** Only so many of its events count. */
  first?: number;
  /** The ids of events that do not. */
  struck?: number[];
  /** The file's ids of items that the user has also liked, just now. */
  added?: string[];
}

/** A what-if in a few words. */
export const describeWhatIf = ({ first, struck, added }: WhatIf): string =>
  `What if: ${listed(
    [
      first === undefined ? '' : first ? `only the first ${counted(first, 'event')}` : 'no history',
      struck?.length ? `${counted(struck.length, 'event')} struck out` : '',
      added?.length ? `${counted(added.length, 'like')} added` : '',
    ].filter(Boolean),
  )}`;

export const keptEvents = (known: UserEvent[], { first, struck }: WhatIf): UserEvent[] =>
  known.slice(0, first).filter(({ id }) => !struck?.includes(id));

/** Some events as a slice of one user, merged as the `population`'s were. */
export function sliceOfEvents(
  own: UserEvent[],
  population: Slice,
  { liked, scale, ...options }: SliceOptions & HitRule & Pick<Numbers, 'scale'>,
): Slice {
  const sorted = sort(own, (a, b) => a.item - b.item || a.id - b.id);
  const starts = range(sorted.length).filter((k) => sorted[k].item !== sorted[k - 1]?.item);
  const ratings = {
    ...noRatings(1, population.ratings.items),
    offsets: Int32Array.of(0, starts.length),
    item: Int32Array.from(starts, (k) => sorted[k].item),
  };
  const events = {
    offsets: Int32Array.from([...starts, sorted.length]),
    value: Float32Array.from(sorted, ({ value }) => value),
    time: options.span ? Float64Array.from(sorted, ({ time }) => time!) : undefined,
    kind: Uint8Array.from(sorted, ({ kind }) => kind ?? 0),
    kinds: [],
  };
  const data = { scale, ratings, pairs: population.pairs, events };
  return { ...cutSlice(data, () => true, liked, true, options), population };
}
