import { median, sum } from 'd3';
import { log } from '../../kernels';
import { decayedCounts } from '../data/recency';
import { hitsOf, type Slice } from '../data/slice';
import { findRow, itemCounts, rowCount } from '../data/sparse';
import { startOf, type Lists } from '../models/model';
import type { Ranked } from './pool';
import { typicalUsers } from './sample';

/** Each item's log share of the recent hits, at four half-lives from slow to fast. */
const trendsOf = (slice: Slice): Float32Array[] =>
  [4, 16, 64, 256].map((halvings) => {
    const counts = decayedCounts(hitsOf(slice), halvings);
    const total = sum(counts) || 1;
    return Float32Array.from(counts, (count) => log(count / total + 3e-4));
  });

/** A list's usual best score. Scores are read against it, as they grow with the data that a source is fitted to. */
const usualScore = (lists: Lists, users: number[]): number =>
  median(users, (user) => Math.abs(lists.score[startOf(lists, user)]) || undefined) ?? 1;

const logScore = (score: number) => Math.sign(score) * log(1 + Math.abs(score));

/** What the features take from all users together. */
function summaryOf({ sources, known }: Ranked) {
  const { ratings, timeline } = known;
  const likes = hitsOf(known);
  const likeRate = (likes.item.length + 1) / (ratings.item.length + 1);
  const logRate = (hits: number, tries: number, prior: number) =>
    log((hits + prior * likeRate) / (tries + prior));
  const [rated, liked] = [ratings, likes].map(itemCounts);
  const quality = Float32Array.from(rated, (count, item) => logRate(liked[item], count, 10));
  const ofItem = [
    quality,
    Float32Array.from(rated, (count) => log(1 + count)),
    ...(timeline ? trendsOf(known) : []),
  ];
  const typical = typicalUsers(known);
  const units = sources.map((lists) => usualScore(lists, typical));
  return { logRate, quality, ofItem, units };
}

/** Each history that is passed in reads the same summary. */
const summaries = new WeakMap<Ranked, ReturnType<typeof summaryOf>>();

/**
 * Gives a row of features for any items of a user: the constant 1, then what is known of the two, then what each source
 * makes of the item. Logarithms come from the kernels, so that every browser learns the same.
 */
export function describer(ranked: Ranked): (user: number, items: ArrayLike<number>) => Float32Array[] {
  const { sources, known, population = ranked } = ranked;
  if (!summaries.has(population)) summaries.set(population, summaryOf(population));
  const { logRate, quality, ofItem, units } = summaries.get(population)!;
  const { ratings, goals, timeline } = known;
  const likes = hitsOf(known);
  // By place from 1; at 0, what an item gets that is not in the list.
  const logRanks = sources.map(({ depth }) =>
    new Float64Array(depth + 1).map((_, place) => log(place || 1.5 * depth)),
  );
  const placeOf = new Int32Array(ratings.items);
  const first = 4 + 2 * ofItem.length + (goals ? 3 : 0);
  const width = first + 4 * sources.length;

  return (user, items) => {
    const history = log(1 + rowCount(ratings, user));
    const generosity = logRate(rowCount(likes, user), rowCount(ratings, user), 3);

    // One buffer for all the items, as each costs more to make than to fill.
    const table = new Float32Array(items.length * width);
    const rows: Float32Array[] = [];
    for (let k = 0; k < items.length; k++) {
      const item = items[k];
      let at = k * width;
      table[at++] = 1;
      table[at++] = history;
      table[at++] = generosity;
      table[at++] = generosity * quality[item];
      for (const column of ofItem) {
        table[at++] = column[item];
        table[at++] = column[item] * history;
      }
      if (goals) {
        // In a log: whether the user has met the item, how long ago, and how often they reached the goal with it.
        const [met, had] = [findRow(ratings, user, item), findRow(goals, user, item)];
        table[at++] = Number(met >= 0);
        table[at++] = met >= 0 && timeline ? log(ratings.age![met] + 1e-3) : 0;
        table[at] = had >= 0 ? log(1 + goals.value[had]) : 0;
      }
      rows.push(table.subarray(k * width, (k + 1) * width));
    }

    sources.forEach((lists, index) => {
      const [start, ranks] = [startOf(lists, user), logRanks[index]];
      let length = 0;
      while (length < lists.depth && lists.item[start + length] >= 0)
        placeOf[lists.item[start + length]] = ++length;
      const best = length ? lists.score[start] : 0;
      const last = length ? lists.score[start + length - 1] : 0;
      const unlisted = logScore(last / units[index]);
      for (let k = 0, at = first + 4 * index; k < items.length; k++, at += width) {
        const place = placeOf[items[k]];
        const score = place ? lists.score[start + place - 1] : last;
        table[at] = ranks[place];
        table[at + 1] = ranks[place] * history;
        table[at + 2] = (score - last) / (Math.abs(best - last) || 1);
        table[at + 3] = place ? logScore(score / units[index]) : unlisted;
      }
      for (let k = 0; k < length; k++) placeOf[lists.item[start + k]] = 0;
    });
    return rows;
  };
}
