import { itemFeedback } from '../data/dataset';
import { hitsOf } from '../data/slice';
import { decayedCounts, halvingsParameter } from '../data/recency';
import { topByScore } from './candidates';
import type { Model } from './model';

/** Counts likes, each weighing 2^(−age/h) for a half-life h. */
export const trending: Model<{ halvings: number }, Float64Array> = {
  label: 'Trending',
  description: 'What is popular now, the same for everyone: the older a like, the less it counts.',
  personal: false,
  accepts: itemFeedback,
  needs: 'times',
  parameters: { halvings: halvingsParameter(32, [0, 4, 8, 16, 32, 64, 128, 256]) },

  fit(slice, { halvings }, _rng, progress) {
    const counts = decayedCounts(hitsOf(slice), halvings);
    progress(1);
    return counts;
  },

  topK: topByScore,
};
