import { populationOf, type Slice } from '../data/slice';
import { findRow, indices, itemCounts, noRatings, type Ratings } from '../data/sparse';
import { withArena } from './arena';
import { emptyLists, type ItemScorer, type Lists } from './model';

/** The items that can be anyone's candidates, by rising index. */
export function candidateItems(slice: Slice): Int32Array {
  const { feedback, ratings } = populationOf(slice);
  const counts = itemCounts(ratings);
  return indices(ratings.items).filter((item) => feedback === 'pairs' || counts[item] > 0);
}

/** The items that each user's list leaves out: what they have rated or, in a log, have reached the goal with. */
export const seenItems = ({ feedback, ratings, goals, repeats }: Slice): Ratings =>
  feedback === 'pairs' || repeats ? noRatings(ratings.users, ratings.items) : (goals ?? ratings);

/** What the kernels are asked for, to rank all of a slice's items. */
export const rankingOf = (slice: Slice, depth: number) => ({
  rows: slice.ratings.users,
  columns: slice.ratings.items,
  depth,
  excluded: seenItems(slice),
  only: slice.wanted,
});

/** By falling count, then by rising index. */
export const byCount = (items: Int32Array, counts: ArrayLike<number>): Int32Array =>
  items.toSorted((a, b) => counts[b] - counts[a] || a - b);

/** Fills short lists with each user's remaining candidates of highest count. `scoreOf` also gets the score before. */
function fillByCount(
  lists: Lists,
  slice: Slice,
  counts: ArrayLike<number>,
  scoreOf: (item: number, previous: number) => number,
): Lists {
  const { depth, item, score } = lists;
  const order = byCount(candidateItems(slice), counts);
  const seen = seenItems(slice);
  const takenBy = new Int32Array(seen.items).fill(-1);
  for (const user of slice.wanted ?? indices(seen.users)) {
    const start = user * depth;
    const end = start + depth;
    if (item[end - 1] >= 0) continue;
    for (let row = seen.offsets[user]; row < seen.offsets[user + 1]; row++) takenBy[seen.item[row]] = user;
    let at = start;
    while (item[at] >= 0) takenBy[item[at++]] = user;
    for (let rank = 0; rank < order.length && at < end; rank++) {
      if (takenBy[order[rank]] === user) continue;
      item[at] = order[rank];
      score[at] = scoreOf(order[rank], at > start ? score[at - 1] : Infinity);
      at++;
    }
  }
  return lists;
}

/**
 * Follows the items that a model could score with the most liked of the rest.
 * These score 0, or as low as the item before them, so scores never rise along a list.
 */
export const fillByPopularity = (lists: Lists, slice: Slice): Lists =>
  fillByCount(lists, slice, itemCounts(populationOf(slice).likes), (_item, previous) =>
    Math.min(0, previous),
  );

/** The lists of a model that gives each item one score, whoever the user is. */
export const topByScore = (scores: ArrayLike<number>, slice: Slice, depth: number): Lists =>
  withArena('Ranking', 'shorter lists', () =>
    fillByCount(emptyLists(slice.ratings.users, depth), slice, scores, (item) => scores[item]),
  );

/** The lists of a model that scores every item for one user at a time. */
export function topByScorer(scorer: ItemScorer, slice: Slice, depth: number): Lists {
  const { users, items } = slice.ratings;
  const [candidates, seen, scores] = [candidateItems(slice), seenItems(slice), new Float64Array(items)];
  const lists = emptyLists(users, depth);
  for (let user = 0; user < users; user++) {
    scorer(user, scores);
    const best = byCount(
      candidates.filter((item) => findRow(seen, user, item) < 0),
      scores,
    ).subarray(0, depth);
    lists.item.set(best, user * depth);
    lists.score.set(
      Array.from(best, (item) => scores[item]),
      user * depth,
    );
  }
  return lists;
}
