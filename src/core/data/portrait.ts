import { bisectRight, max, mean, median, nice, pairs, range, sum, ticks } from 'd3';
import { countEvents, type EventCounts } from './activity';
import { observations } from './dataset';
import { eventsOf, goalTest, type HitRule, type Numbers } from './events';
import { indices, itemCounts, rowCount } from './sparse';

export interface Bin {
  label: string;
  count: number;
}

/** The users or items that have a count, the largest first. */
export interface Leaders {
  index: Int32Array;
  count: Int32Array;
}

/** What a dataset is like, over all its events. A part is missing where the data cannot tell. */
export interface Portrait {
  /** The share of all user–item pairs that have an event. */
  density: number;
  values: Bin[];
  /** Among ratings, the share that are liked, and each item's likes. */
  liked?: { share: number; items: Leaders };
  /** Users by their rows. */
  histories: { bins: Bin[]; median: number; users: Leaders };
  /** Items by their rows, and users by their events. */
  items: Concentration;
  accounts: Concentration;
  /** Occasions are the different times at which a user reached the goal with an item; all but the first are repeats. */
  repeats?: { share: number; occasions: Bin[]; items: Leaders };
  activity?: EventCounts;
  turnover?: TopTurnover;
  later?: LaterHits;
}

/** The `top` first of them hold `share` of the total. */
export interface Concentration extends Leaders {
  top: number;
  share: number;
}

/** The hits are cut into `stretches` equal parts in time, each with its `topSize` most hit items. */
export interface TopTurnover {
  /** The mean share of a stretch's top items that are still at the top 1, 2, … stretches later. */
  kept: number[];
  /** A stretch's median length. */
  seconds: number;
  /** The last stretch's top items. */
  latest: Leaders;
}

/** The hits from the cut on. An item or user is new if it has no event before the cut. */
export interface LaterHits {
  cut: number;
  /** Of a known user and item, of a new item, of a new user, and of both. */
  counts: number[];
  toNewItems: number;
  byNewUsers: number;
  newItems: Leaders;
}

export const [stretches, topSize] = [10, 10];

const MOST_BARS = 21;

function tally(values: Float32Array | Int32Array, labels: string[], binOf: (value: number) => number): Bin[] {
  const bins = labels.map((label) => ({ label, count: 0 }));
  for (const value of values) bins[Math.min(binOf(value), bins.length - 1)].count++;
  return bins;
}

/** Bins of 1, 2–3, 4–7 and so on, for counts that span orders of magnitude. */
function doublingBins(values: Float32Array | Int32Array): Bin[] {
  const length = Math.floor(Math.log2(Math.max(1, max(values) ?? 1))) + 1;
  const labels = Array.from({ length }, (_, power) =>
    power ? `${2 ** power}–${2 ** (power + 1) - 1}` : '1',
  );
  return tally(values, labels, (value) => Math.floor(Math.log2(Math.max(1, value))));
}

function valueBins(dataset: Numbers): Bin[] {
  const { feedback, min: low, max: high } = dataset.scale;
  const { value } = observations(dataset);
  if (feedback === 'counts') return doublingBins(value);
  if (feedback === 'pairs') return tally(value, ['decided', 'tied'], (outcome) => Number(outcome === 0.5));
  const short = (number: number) => String(Number(number.toPrecision(3)));
  const distinct = new Set<number>();
  if (value.every((one) => distinct.add(one).size <= MOST_BARS)) {
    const levels = [...distinct].sort((a, b) => a - b);
    return tally(value, levels.map(short), (one) => levels.indexOf(one));
  }
  const edges = ticks(...nice(low, high, MOST_BARS), MOST_BARS);
  const labels = edges.slice(1).map((edge, at) => `${edges[at]} to ${edge}`);
  return tally(value, labels, (one) => Math.max(0, bisectRight(edges, one) - 1));
}

function leaders(counts: Int32Array, most?: number): Leaders {
  const index = indices(counts.length)
    .filter((at) => counts[at] > 0)
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .slice(0, most);
  return { index, count: index.map((at) => counts[at]) };
}

function concentration(counts: Int32Array, oneIn: number): Concentration {
  const all = leaders(counts);
  const top = Math.ceil(all.count.length / oneIn);
  return { ...all, top, share: sum(all.count.subarray(0, top)) / sum(all.count) };
}

function repeatsOf(data: Numbers, { goals }: HitRule): Portrait['repeats'] {
  const events = eventsOf(data);
  const { offsets, time } = events;
  const isGoal = goalTest(events, goals);
  const repeats = new Int32Array(data.ratings.items);
  const occasions = data.ratings.item.map((item, row) => {
    let [count, last] = [0, NaN];
    for (let event = offsets[row]; event < offsets[row + 1]; event++) {
      if (!isGoal(event) || time?.[event] === last) continue;
      last = time?.[event] ?? NaN;
      if (count++) repeats[item]++;
    }
    return count;
  });
  const share = sum(repeats) / (sum(occasions) || 1);
  return { share, occasions: doublingBins(occasions.filter(Boolean)), items: leaders(repeats) };
}

/** Visits each event, with its user and item, and whether it reached the goal or, among ratings, is liked. */
function eachEvent(
  data: Numbers,
  { goals, liked }: HitRule,
  visit: (event: number, user: number, item: number, hit: boolean) => void,
): void {
  const { users, offsets, item } = data.ratings;
  const events = eventsOf(data);
  const isGoal = goalTest(events, goals);
  const least = data.scale.feedback === 'ratings' ? Math.fround(liked) : -Infinity;
  for (let user = 0; user < users; user++)
    for (let row = offsets[user]; row < offsets[user + 1]; row++)
      for (let event = events.offsets[row]; event < events.offsets[row + 1]; event++)
        visit(event, user, item[row], isGoal(event) && events.value[event] >= least);
}

function turnoverOf(data: Numbers, rule: HitRule, time: Float64Array): TopTurnover | undefined {
  const times: number[] = [];
  eachEvent(data, rule, (event, _user, _item, hit) => hit && times.push(time[event]));
  const sorted = Float64Array.from(times).sort();
  const starts = range(stretches).map((k) => sorted[Math.floor((k * sorted.length) / stretches)]);
  const counts = starts.map(() => new Int32Array(data.ratings.items));
  eachEvent(data, rule, (event, _, item, hit) => hit && counts[bisectRight(starts, time[event]) - 1][item]++);
  const tops = counts.map((each) => leaders(each, topSize));
  if (tops.some(({ index }) => index.length < topSize)) return undefined;
  const shared = (k: number, lag: number) =>
    tops[k].index.filter((item) => tops[k + lag].index.includes(item)).length / topSize;
  return {
    kept: range(1, stretches).map((lag) => mean(range(stretches - lag), (k) => shared(k, lag))!),
    seconds: median(pairs([...starts, sorted.at(-1)!], (from, to) => to - from))!,
    latest: tops.at(-1)!,
  };
}

function laterHits(data: Numbers, rule: HitRule, time: Float64Array, cut: number): LaterHits | undefined {
  const { users, items } = data.ratings;
  const [newUser, newItem] = [users, items].map((length) => new Uint8Array(length).fill(1));
  eachEvent(data, rule, (event, user, item) => time[event] < cut && (newUser[user] = newItem[item] = 0));
  const [counts, ofItem] = [[0, 0, 0, 0], new Int32Array(items)];
  eachEvent(data, rule, (event, user, item, hit) => {
    if (!hit || time[event] < cut) return;
    counts[newItem[item] + 2 * newUser[user]]++;
    ofItem[item] += newItem[item];
  });
  if (!sum(counts)) return undefined;
  const [toNewItems, byNewUsers] = [1, 2].map((k) => (counts[k] + counts[3]) / sum(counts));
  return { cut, counts, toNewItems, byNewUsers, newItems: leaders(ofItem) };
}

function likedOf({ ratings }: Numbers, { liked }: HitRule): Portrait['liked'] {
  const item = ratings.item.filter((_, row) => ratings.value[row] >= Math.fround(liked));
  return { share: item.length / ratings.item.length, items: leaders(itemCounts({ ...ratings, item })) };
}

/** `cut` divides earlier events from later ones, where there are times. */
export function portraitOf(data: Numbers, rule: HitRule, cut: number): Portrait {
  const rows = observations(data);
  const events = eventsOf(data);
  const { time } = events;
  const users = leaders(indices(rows.users).map((user) => rowCount(rows, user)));
  const eventsBy = indices(rows.users).map(
    (user) => events.offsets[rows.offsets[user + 1]] - events.offsets[rows.offsets[user]],
  );
  const perItem = itemCounts(rows);
  if ('other' in rows) for (const item of rows.other) perItem[item]++;
  const compared = data.scale.feedback === 'pairs';
  const possible = rows.users * (compared ? (rows.items * (rows.items - 1)) / 2 : rows.items);
  return {
    density: rows.item.length / possible,
    values: valueBins(data),
    liked: data.scale.feedback === 'ratings' ? likedOf(data, rule) : undefined,
    histories: { bins: doublingBins(users.count), median: median(users.count)!, users },
    items: concentration(perItem, 10),
    accounts: concentration(eventsBy, 100),
    repeats: compared ? undefined : repeatsOf(data, rule),
    activity: time && countEvents(events, 48),
    turnover: time && !compared ? turnoverOf(data, rule, time) : undefined,
    later: time && !compared ? laterHits(data, rule, time, cut) : undefined,
  };
}
