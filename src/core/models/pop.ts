import { itemCounts } from '../data/sparse';
import { withArena } from './arena';
import { fillByCount } from './candidates';
import type { Model } from './model';

export interface PopSettings {
  counts: 'likes' | 'ratings';
}

/** Scores an item by its number of likes or of ratings, the same for everyone. */
export const pop: Model<PopSettings, Int32Array> = {
  fit(slice, { counts }, _rng, progress) {
    const fitted = itemCounts(slice[counts]);
    progress(1);
    return fitted;
  },

  topK: (counts, slice, depth) =>
    withArena('Ranking', 'shorter lists', () => {
      const length = slice.ratings.users * depth;
      const empty = { depth, item: new Int32Array(length).fill(-1), score: new Float32Array(length) };
      return fillByCount(empty, slice, counts, (item) => counts[item]);
    }),
};
