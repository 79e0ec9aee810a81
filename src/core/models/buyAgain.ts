import { itemFeedback } from '../data/dataset';
import { decayed, halvingsParameter } from '../data/recency';
import { hitsOf } from '../data/slice';
import { indices, rowCount, type Ratings } from '../data/sparse';
import { fillByPopularity } from './candidates';
import { emptyLists, type Model } from './model';

/** Scores each item that a user has had by how often they did, times 2^(−age/h) of the last time. */
export const buyAgain: Model<{ halvings: number }, Ratings> = {
  label: 'Buy again',
  description: 'What each user has had most often and most lately. It needs no model of taste.',
  personal: true,
  accepts: itemFeedback,
  needs: 'repeats',
  parameters: { halvings: halvingsParameter(4, [0, 2, 4, 8, 16]) },

  fit(slice, { halvings }, _rng, progress) {
    const had = hitsOf(slice);
    const weights = decayed(had, halvings);
    progress(1);
    return { ...had, value: had.value.map((times, row) => (slice.goals ? times : 1) * weights[row]) };
  },

  topK(had, slice, depth) {
    const { users, offsets, value } = had;
    const lists = emptyLists(users, depth);
    for (let user = 0; slice.repeats && user < users; user++) {
      const rows = indices(rowCount(had, user)).map((k) => offsets[user] + k);
      rows
        .sort((a, b) => value[b] - value[a] || a - b)
        .subarray(0, depth)
        .forEach((row, rank) => {
          lists.item[user * depth + rank] = had.item[row];
          lists.score[user * depth + rank] = value[row];
        });
    }
    return fillByPopularity(lists, slice);
  },
};
