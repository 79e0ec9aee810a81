import { difference, group, sum } from 'd3';
import type { Dataset } from '../data/dataset';
import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { byCount, candidateItems, seenItems } from '../models/candidates';
import { listOf, startOf, userCount, type Lists } from '../models/model';
import { counted, formatCount } from '../numbers';
import type { Recommendations } from '../policies/recommendations';
import { Refusal } from '../refusal';

/** What a shop allows in a list. The user reads "rules", which in the source are Zhang et al.'s. */
export interface Constraints {
  /** Ids of items: those never to recommend, and the only ones to export. */
  exclude: string[] | null;
  available: string[] | null;
  /** By an attribute of the items, the most of a list that may share a value. */
  maxPer: Record<string, number> | null;
}

export const noConstraints: Constraints = { exclude: null, available: null, maxPer: null };

/** Constraints by the items' indices. A group is the items that share a value of a capped attribute. */
export interface Limits {
  allowed: Uint8Array;
  groupsOf: number[][];
  caps: number[];
  /** No list can be longer. */
  room: number;
}

/** Typed ids, with commas between. */
export const idsIn = (text: string): string[] =>
  [...new Set(text.split(',').map((id) => id.trim()))].filter(Boolean);

/** Some ids for a message. */
export const someOf = (names: string[]): string =>
  `“${names.slice(0, 3).join('”, “')}”${names.length > 3 ? ` and ${formatCount(names.length - 3)} more` : ''}`;

export const unknownItems = ({ itemIds }: Dataset, ids: string[] | null): string[] => [
  ...difference(ids ?? [], itemIds),
];

/** Refuses a constraint that names what the dataset lacks, or leaves no list of `n`. Only a stock list may have new items. */
export function resolveConstraints(
  dataset: Dataset,
  { exclude, available, maxPer }: Constraints,
  n: number,
): Limits {
  const { name, itemIds, titles, itemAttributes = [] } = dataset;
  const unknown = unknownItems(dataset, exclude);
  if (unknown.length) {
    const titled = itemIds[titles.findIndex((title) => title.toLowerCase() === unknown[0].toLowerCase())];
    const hint = titled ? ` The id of “${unknown[0]}” is “${titled}”.` : '';
    throw new Refusal(`${name} has no item ${someOf(unknown)} to exclude.${hint}`);
  }
  const [excluded, stocked] = [new Set(exclude), new Set(available ?? itemIds)];
  const allowed = Uint8Array.from(itemIds, (id) => Number(stocked.has(id) && !excluded.has(id)));
  const [groupsOf, caps] = [itemIds.map((): number[] => []), [] as number[]];
  let room = sum(allowed);
  for (const [attribute, cap] of Object.entries(maxPer ?? {})) {
    const values = itemAttributes.find((each) => each.name === attribute)?.values;
    if (!values) {
      const offered = itemAttributes.map((each) => each.name).join(', ') || 'none';
      throw new Refusal(`The items of ${name} have no “${attribute}” to cap. Their attributes: ${offered}.`);
    }
    const memberships = values.flatMap((text, item) =>
      allowed[item]
        ? (attribute === 'genres' ? text.split('|') : [text]).map((value) => ({ item, value }))
        : [],
    );
    let places = 0;
    for (const [value, members] of group(memberships, (each) => each.value)) {
      // An item with no value is not capped.
      const at = caps.push(value ? cap : Infinity) - 1;
      for (const { item } of members) groupsOf[item].push(at);
      places += Math.min(caps[at], members.length);
    }
    room = Math.min(room, places);
  }
  if (room < Math.min(n, itemIds.length))
    throw new Refusal(
      `The rules leave room for ${counted(room, 'item')}, and a list has ${n}. Loosen them, or shorten the list.`,
    );
  return { allowed, groupsOf, caps, room };
}

/** Whether an item may join some others in a list. */
export const fitsBeside = ({ groupsOf, caps }: Limits, item: number, others: number[]): boolean =>
  groupsOf[item].every((at) => sum(others, (other) => Number(groupsOf[other].includes(at))) < caps[at]);

/** All that it takes to fill a list. `popularity` scores the items to fall back on. */
export interface Supply {
  limits: Limits;
  known: Slice;
  popularity: ArrayLike<number>;
}

/**
 * Gives the first `depth` of some items, skipping what the limits forbid. If they run out, the most popular of the
 * user's other candidates follow. A visitor with no history is no `user`.
 */
export function filler({ limits: { allowed, groupsOf, caps, room }, known, popularity }: Supply) {
  const seen = seenItems(known);
  const rest = byCount(candidateItems(known), popularity).filter((item) => allowed[item]);
  const [taken, held] = [new Uint8Array(allowed.length), new Int32Array(caps.length)];
  const isFull = (at: number) => held[at] >= caps[at];
  return (user: number | undefined, first: ArrayLike<number>, depth: number, least = depth): number[] => {
    const list: number[] = [];
    function offer(item: number) {
      if (!allowed[item] || taken[item] || groupsOf[item].some(isFull)) return;
      taken[item] = 1;
      for (const at of groupsOf[item]) held[at]++;
      list.push(item);
    }
    for (let k = 0; k < first.length && list.length < depth; k++) offer(first[k]);
    for (let k = 0; k < rest.length && list.length < Math.min(least, room); k++)
      if (user === undefined || findRow(seen, user, rest[k]) < 0) offer(rest[k]);
    for (const item of list) {
      taken[item] = 0;
      for (const at of groupsOf[item]) held[at] = 0;
    }
    return list;
  };
}

/** Lists without what the limits forbid. Each keeps as many of its `n` places as it had, and what fills one gets the last item's score. */
export function constrain(lists: Lists & Partial<Recommendations>, supply: Supply, n: number): typeof lists {
  const fill = filler(supply);
  const item = new Int32Array(lists.item.length).fill(-1);
  const source = new Int32Array(item.length);
  for (let user = 0; user < userCount(lists); user++) {
    const [own, start] = [listOf(lists, user), startOf(lists, user)];
    let rank = 0;
    fill(user, own, own.length, Math.min(n, own.length)).forEach((kept, place) => {
      while (rank < own.length - 1 && own[rank] !== kept) rank++;
      item[start + place] = kept;
      source[start + place] = start + rank;
    });
  }
  const moved = (values: Float32Array) => values.map((_, at) => (item[at] < 0 ? 0 : values[source[at]]));
  const { score, mu, sigma } = lists;
  return { ...lists, item, score: moved(score), ...(mu && sigma && { mu: moved(mu), sigma: moved(sigma) }) };
}
