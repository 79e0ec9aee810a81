import { sum } from 'd3';
import { compareIds, Role, type Dataset, type Feedback, type Scale } from '../../../core/data/dataset';
import { indices, type Pairs } from '../../../core/data/sparse';
import { withReadableTitles } from '../../../core/data/titles';
import { Refusal } from '../../../core/refusal';
import { asWritten } from '../../write/float32';
import { attributesOf, type Labels } from './attributes';
import { collectEvents, timesOf } from './events';
import { fingerprintOf } from './fingerprint';
import { RowStore, type DataRow, type RowColumns } from './rowStore';

export interface BuildOptions {
  name: string;
  synthetic?: boolean;
  /** What the rows without `other` measure; ratings unless told. */
  feedback?: Exclude<Feedback, 'pairs'>;
  /** The lowest and highest value, where the rows may not reach them. */
  scale?: [number, number];
  minPerUser?: number;
  minPerItem?: number;
  /** Rows from this time on neither count toward the minimums nor fall to them. */
  countBefore?: number;
}

/** A dataset from rows in any order. It is a dataset of pairs if any row is a comparison. */
export function buildDataset(rows: Iterable<DataRow>, options: BuildOptions & Partial<Labels>): Dataset {
  const store = new RowStore();
  for (const row of rows) store.add(row);
  return withLabels(assemble(store, options).dataset, options);
}

export const withLabels = (dataset: Dataset, labels: Partial<Labels>): Dataset =>
  withReadableTitles({
    ...dataset,
    titles: dataset.itemIds.map(
      (id) => labels.titles?.get(id) || (/ |^\D{3,}$/.test(id) ? id : `Item ${id}`),
    ),
    attributes: attributesOf(dataset.userIds, labels.attributes),
    itemAttributes: attributesOf(dataset.itemIds, labels.itemAttributes),
  });

/** Links name a dataset by its fingerprint, so what goes into it is a stored format. */
export function withFingerprint(dataset: Omit<Dataset, 'fingerprint'>): Dataset {
  const { scale, userIds, itemIds, ratings, pairs, time, folds, events } = dataset;
  const tables = [ratings, pairs].flatMap(({ offsets, item, value }) => [offsets, item, value]);
  const splits = Object.keys(folds)
    .sort()
    .flatMap((name) => [name, folds[name]]);
  const log = events ? [events.offsets, events.value, events.time, events.kind, events.kinds] : [];
  if (events?.price) log.push(events.price);
  return {
    ...dataset,
    fingerprint: fingerprintOf([scale, userIds, itemIds, ...tables, pairs.other, time, ...splits, ...log]),
  };
}

/** Sorts, merges and filters the store's rows, which it uses up. The dataset has no labels yet. */
export function assemble(store: RowStore, options: BuildOptions) {
  store.trim();
  const { columns, length } = store;
  const { feedback = 'ratings' } = options;
  const all = indices(length);
  let userIds = renumber(store.users.list, all, [columns.user]);
  let itemIds = renumber(store.items.list, all, [columns.item, columns.other]);
  putLowerItemFirst(columns, length);
  const byItem = sortBy(sortBy(all, columns.other, itemIds.length), columns.item, itemIds.length);
  const sorted = sortBy(byItem, columns.user, userIds.length);
  const unmerged = { ...columns, value: columns.value.slice(0, length) };
  const { distinct, displaced } = mergeRepeats(sorted, columns, feedback);
  const unfiltered = [distinct.length, userIds.length, itemIds.length];
  const stays = minimums(sorted, columns, userIds.length, itemIds.length, options);
  const [rows, staying] = [distinct, sorted].map((some) => (stays ? some.filter(stays) : some));
  const isComparison = (row: number) => columns.other[row] >= 0;
  const hasPairs = rows.some(isComparison);
  const kinds = feedback === 'ratings' ? [] : store.kinds.list;
  const isLog = !hasPairs && (distinct.length < length || kinds.length > 0);
  const events = isLog ? collectEvents(rows, staying, unmerged, kinds) : undefined;
  if (rows.length < distinct.length) {
    userIds = renumber(userIds, rows, [columns.user]);
    itemIds = renumber(itemIds, rows, [columns.item, columns.other]);
  }

  const compared = hasPairs ? rows.filter(isComparison) : new Int32Array();
  const rated = compared.length ? rows.filter((row) => !isComparison(row)) : rows;
  const observed = compared.length ? compared : rated;
  const { other: _, ...ratings } = gather(rated, columns, userIds.length, itemIds.length);
  const dataset = withFingerprint({
    name: options.name,
    synthetic: options.synthetic ?? false,
    scale: scaleOf(ratings.value, compared.length ? 'pairs' : feedback, options.scale),
    userIds,
    itemIds,
    titles: [],
    attributes: [],
    ratings,
    pairs: gather(compared, columns, userIds.length, itemIds.length),
    time: timesOf(observed, columns.time),
    events: events?.kind || events?.value.length !== rows.length ? events : undefined,
    folds: observed.some((row) => columns.test[row] === 1)
      ? { test: Uint8Array.from(observed, (row) => (columns.test[row] ? Role.test : Role.train)) }
      : {},
  });
  return {
    dataset,
    unfiltered,
    merged: length - distinct.length - displaced,
    filtered: distinct.length - rows.length,
    displaced,
    training: length - sum(columns.test.subarray(0, length)),
  };
}

/** The ids that `rows` use, in `compareIds` order; the columns are rewritten to match. */
function renumber(ids: string[], rows: Int32Array, columns: Int32Array[]): string[] {
  const place = new Int32Array(ids.length);
  for (const column of columns)
    for (let k = 0; k < rows.length; k++) if (column[rows[k]] >= 0) place[column[rows[k]]] = 1;
  const used = [...ids.keys()].filter((old) => place[old]).sort((a, b) => compareIds(ids[a], ids[b]));
  used.forEach((old, index) => (place[old] = index));
  for (const column of columns)
    for (let k = 0; k < rows.length; k++) if (column[rows[k]] >= 0) column[rows[k]] = place[column[rows[k]]];
  return used.map((old) => ids[old]);
}

function putLowerItemFirst({ item, other, value }: RowColumns, length: number): void {
  for (let row = 0; row < length; row++) {
    if (other[row] < 0 || item[row] < other[row]) continue;
    [item[row], other[row], value[row]] = [other[row], item[row], 1 - value[row]];
  }
}

/** A stable counting sort, for keys from −1 to count − 1. */
function sortBy(rows: Int32Array, key: Int32Array, count: number): Int32Array {
  const next = new Int32Array(count + 2);
  for (let k = 0; k < rows.length; k++) next[key[rows[k]] + 2]++;
  for (let k = 1; k < next.length; k++) next[k] += next[k - 1];
  const sorted = new Int32Array(rows.length);
  for (let k = 0; k < rows.length; k++) sorted[next[key[rows[k]] + 1]++] = rows[k];
  return sorted;
}

/**
 * One row for each rating or comparison. A test file's rows displace the others. Counts then add up; otherwise
 * the latest row holds, and equally late ones give their mean (for comparisons, the majority).
 */
function mergeRepeats(sorted: Int32Array, columns: RowColumns, feedback: Feedback) {
  const { user, item, other, value, time, test } = columns;
  const same = (a: number, b: number) => user[a] === user[b] && item[a] === item[b] && other[a] === other[b];
  const distinct = new Int32Array(sorted.length);
  let [count, displaced] = [0, 0];
  for (let from = 0, to = 1; from < sorted.length; from = to++) {
    let row = sorted[from];
    while (to < sorted.length && same(row, sorted[to])) to++;
    if (to - from > 1) {
      const repeats = sorted
        .slice(from, to)
        .sort((a, b) => test[b] - test[a] || time[b] - time[a] || value[a] - value[b]);
      const best = (row = repeats[0]);
      displaced += repeats.filter((one) => test[one] !== test[best]).length;
      const adds = feedback === 'counts' && other[row] < 0;
      const kept = repeats.filter((one) => test[one] === test[best] && (adds || time[one] === time[best]));
      const sum = kept.reduce((total, one) => total + value[one], 0);
      const mean = sum / kept.length;
      value[row] = adds ? sum : other[row] < 0 ? mean : (Math.sign(mean - 0.5) + 1) / 2;
    }
    if (feedback === 'likes' && other[row] < 0) value[row] = 1;
    distinct[count++] = row;
  }
  return { distinct: distinct.subarray(0, count), displaced };
}

/** Tells which rows stay once users and items with too few are dropped, again and again, until both minimums hold. */
function minimums(
  sorted: Int32Array,
  { user, item, other, time }: RowColumns,
  users: number,
  items: number,
  { minPerUser = 0, minPerItem = 0, countBefore = Infinity }: BuildOptions,
): ((row: number) => boolean) | undefined {
  if (minPerUser <= 1 && minPerItem <= 1) return undefined;
  const [perUser, perItem] = [new Int32Array(users), new Int32Array(items)];
  const enough = (index: number) => index < 0 || perItem[index] >= minPerItem;
  const passes = (row: number) => perUser[user[row]] >= minPerUser && enough(item[row]) && enough(other[row]);
  let rows = sorted
    .filter((row) => time[row] < countBefore)
    .filter(
      (row, at, all) =>
        !at ||
        user[row] !== user[all[at - 1]] ||
        item[row] !== item[all[at - 1]] ||
        other[row] !== other[all[at - 1]],
    );
  for (let before = Infinity; rows.length < before;) {
    before = rows.length;
    perUser.fill(0);
    perItem.fill(0);
    for (const row of rows) {
      perUser[user[row]]++;
      perItem[item[row]]++;
      if (other[row] >= 0) perItem[other[row]]++;
    }
    rows = rows.filter(passes);
  }
  if (!rows.length) {
    throw new Refusal(
      `No rows are left with at least ${minPerUser} for each user and ${minPerItem} for each item.`,
    );
  }
  return (row) => time[row] >= countBefore || passes(row);
}

function gather(rows: Int32Array, columns: RowColumns, users: number, items: number): Pairs {
  const offsets = new Int32Array(users + 1);
  const value = new Float32Array(rows.length);
  for (let k = 0; k < rows.length; k++) {
    offsets[columns.user[rows[k]] + 1]++;
    // Adding zero turns −0 into 0, which has other bits.
    value[k] = columns.value[rows[k]] + 0;
  }
  for (let user = 0; user < users; user++) offsets[user + 1] += offsets[user];
  const [item, other] = [columns.item, columns.other].map((column) => rows.map((row) => column[row]));
  return { users, items, offsets, item, other, value };
}

function scaleOf(values: Float32Array, feedback: Feedback, given?: [number, number]): Scale {
  if (!values.length) return { feedback, min: 0, max: 1 };
  if (given && feedback !== 'likes') return { feedback, min: given[0], max: given[1] };
  const [min, max] = [Math.min, Math.max].map((pick) => asWritten(values.reduce((a, b) => pick(a, b))));
  return { feedback, min, max };
}
