import { ascending, group, max, min, range } from 'd3';
import { leastReturning, timeAtShare, usualShare } from '../../../core/data/timeline';
import { formatCount } from '../../../core/numbers';
import type { Dirt, ReadOptions } from '../options';
import { isPurchase } from '../../../core/data/kinds';
import type { DataRow, RowStore } from './rowStore';

// Dirt that shows only beside all the other rows. Each rule gives a row's fault, if it has one.

type Rule = ((row: number) => string | false | undefined) | false | undefined;

const noItem = /^([(<[](not set|none|null|unknown|other|empty|NA)[)>\]]|undefined|0{8}(-0+){4})$/i;
const noUser = /^(guest|anonymous|-1)$/i;
/** These stand for nobody in one file, and for somebody in the next. */
const maybeNoUser = /^(0+|9{5,}|none|unknown)$/i;

function placeholders({ columns, users, items }: RowStore): Rule {
  const [ofUser, ofItem] = [users, items].map(({ list }) =>
    list.map((id) => noItem.test(id) && `"${id}" is a placeholder, not an id`),
  );
  return (
    [...ofUser, ...ofItem].some(Boolean) && ((row) => ofUser[columns.user[row]] || ofItem[columns.item[row]])
  );
}

function guests(store: RowStore): Rule {
  const { list } = store.users;
  const counts = store.rowsByUser();
  const busiest = max(counts, (count, user) => (maybeNoUser.test(list[user]) ? 0 : count))!;
  const faults = list.map(
    (id, user) =>
      (noUser.test(id) || counts[user] > Math.max(20, 3 * busiest)) &&
      `the user "${id}" stands for all guests`,
  );
  return faults.some(Boolean) && ((row) => faults[store.columns.user[row]]);
}

/** Times the rows of the user at the 99th percentile. Online Retail's busiest customer, a real one, has about 11. */
const HEAVY = 15;

function heavyAccounts(store: RowStore): Rule {
  const { list } = store.users;
  const counts = store.rowsByUser();
  const busy = counts.toSorted().at(-Math.max(5, Math.ceil(list.length / 100))) ?? Infinity;
  const limit = list.length < 30 ? Infinity : Math.max(100, HEAVY * busy, store.length / 200);
  const heavy = list.filter((_, user) => counts[user] > limit).sort(ascending);
  const names = `"${heavy.slice(0, 5).join('", "')}"${heavy.length > 5 ? ' and others' : ''}`;
  const fault = `too many rows for one person, as 99 % of users have ${formatCount(busy)} or fewer: ${names}`;
  return heavy.length > 0 && ((row) => counts[store.columns.user[row]] > limit && fault);
}

/** From 1973 to 2096. Programs write 0, 1900-01-01 or 9999-12-31 for a time that they do not know. */
const isLikely = (time: number) => time > 1e8 && time < 4e9;

/**
 * The first and last time that no long gap parts from the middle 96 %. A late row does more harm than an early one, as
 * every age counts from it. Where times are coarse, as months are, a gap must also be 20 of the usual steps.
 */
function usualSpan(all: Float64Array): [number, number] {
  const sample = Float64Array.from(range(0, all.length, Math.ceil(all.length / 20_000)), (row) => all[row]);
  const isTime = sample.filter(isLikely).length > sample.length / 5 ? isLikely : Number.isFinite;
  const times = sample.filter(isTime).sort();
  const edge = Math.floor(times.length / 50);
  let [first, last] = [times[edge], times[times.length - 1 - edge]];
  let steps = 0;
  for (let at = edge; at < times.length - 1 - edge; at++) steps += Number(times[at] < times[at + 1]);
  const gap = (share: number) => (last - first) * Math.max(share, 20 / steps) || Infinity;
  const [early, late] = [gap(1), gap(1 / 8)];
  const beyond: number[] = [];
  for (let row = 0; row < all.length; row++)
    if ((all[row] < first || all[row] > last) && isTime(all[row])) beyond.push(all[row]);
  const tails = Float64Array.from(beyond).sort();
  for (const time of tails) if (time > last && time - last <= late) last = time;
  for (const time of tails.reverse()) if (time < first && first - time <= early) first = time;
  return [first, last];
}

/** With more of the rows than this lacking a time, the times go and the rows stay. */
const MOST_UNTIMED = 1 / 5;

/** No row may pass for the earliest. Test rows and comparisons are never placed on a timeline by a time that they lack. */
function badTimes({ columns, length, hasComparisons }: RowStore, kept: boolean, notes: Set<string>): Rule {
  const { test } = columns;
  const time = columns.time.subarray(0, length);
  if (!time.some(Number.isFinite) || hasComparisons) return undefined;
  const [first, last] = kept ? [-Number.MAX_VALUE, Infinity] : usualSpan(time);
  const isBad = (row: number) =>
    (time[row] < first || time[row] > last) && !(test[row] && time[row] === -Infinity);
  let bad = 0;
  for (let row = 0; row < length; row++) if (isBad(row)) bad++;
  if (!bad) return undefined;
  if (bad > (kept ? 0 : MOST_UNTIMED * length)) {
    notes.add(
      `${formatCount(bad)} of ${formatCount(length)} rows have no usable time, so no times are used.`,
    );
    time.fill(-Infinity);
    return undefined;
  }
  return (row) => {
    if (!isBad(row)) return undefined;
    const day = new Date(1000 * time[row]).toJSON()?.slice(0, 10);
    const fault = day ? `the time "${day}" lies far from all the others` : 'no readable time';
    return row === length - 1 ? `${fault}, so the last line may be cut short` : fault;
  };
}

/** Where the test will start: at the chosen cut, at a test file that follows all other rows, or at the usual share. */
function cutOfRows({ columns, length }: RowStore, chosen?: number): number {
  const time = columns.time.subarray(0, length);
  if (time.includes(-Infinity)) return Infinity;
  if (!columns.test.includes(1)) return chosen ?? timeAtShare(time, usualShare);
  const start = min(time.filter((_, row) => columns.test[row]))!;
  return time.every((at, row) => columns.test[row] || at < start) ? start : Infinity;
}

/** The time before which the minimums are counted, if the rows will be judged on a timeline. */
export function cutForMinimums(
  store: RowStore,
  { minPerUser = 0, minPerItem = 0, cutAt, countAll }: ReadOptions,
): number | undefined {
  const { user, time, test } = store.columns;
  if (countAll || Math.max(minPerUser, minPerItem) < 2 || store.hasComparisons) return undefined;
  const cut = cutOfRows(store, cutAt);
  // Bit 1 is a row before the cut, and bit 2 one after it.
  const sides = new Uint8Array(store.users.list.length);
  for (let row = 0; row < store.length; row++) sides[user[row]] |= time[row] < cut ? 1 : 2;
  const least = cutAt !== undefined || test.includes(1) ? 1 : leastReturning;
  return sides.filter((both) => both === 3).length >= least ? cut : undefined;
}

/**
 * A return takes its quantity from the latest purchases before it. It does so from its own time on: at the cut, nobody
 * knew of a later one.
 */
function returnedPurchases(store: RowStore, returns: DataRow[], cut: number): Rule {
  const { user, item, value, time, kind } = store.columns;
  const width = store.items.list.length;
  const byPair = group(
    returns,
    (one) => (store.users.find(one.user) ?? NaN) * width + (store.items.find(one.item) ?? NaN),
  );
  const bought = store.kinds.list.map(isPurchase);
  const rows: number[] = [];
  for (let row = 0; row < store.length; row++)
    if (bought[kind[row]] && byPair.has(user[row] * width + item[row])) rows.push(row);
  rows.sort((a, b) => time[b] - time[a] || value[a] - value[b]);
  for (const [pair, purchases] of group(rows, (row) => user[row] * width + item[row])) {
    for (const one of byPair.get(pair)!.sort((a, b) => ascending(a.time, b.time))) {
      const { time: at = -Infinity } = one;
      let left = one.value;
      for (const row of purchases) {
        if (time[row] > at || (time[row] < cut && at >= cut)) continue;
        const taken = Math.min(left, value[row]);
        value[row] -= taken;
        left -= taken;
      }
    }
  }
  return (row) => value[row] === 0 && 'the purchase was returned';
}

/** Takes dirty rows out of the store, and tells `skip` of each. */
export function clean(
  { store, returns, notes }: { store: RowStore; returns: DataRow[]; notes: Set<string> },
  { keep = [], cutAt }: ReadOptions,
  skip: (row: number, reason: string, dirt: Dirt) => void,
): void {
  const apply = (dirt: Dirt, rule: Rule) => {
    if (!rule) return;
    store.retain((row) => {
      const fault = rule(row);
      if (fault) skip(row, fault, dirt);
      return !fault;
    });
  };
  const wanted = (dirt: Dirt) => !keep.includes(dirt);
  apply('placeholders', wanted('placeholders') && placeholders(store));
  apply('guests', wanted('guests') && guests(store));
  apply('heavy', wanted('heavy') && heavyAccounts(store));
  apply('untimed', badTimes(store, !wanted('untimed'), notes));
  if (returns.length && wanted('returned'))
    apply('returned', returnedPurchases(store, returns, cutOfRows(store, cutAt)));
}
