import { anyFeedback } from '../data/dataset';
import { hitsOf, type Slice } from '../data/slice';
import { itemCounts } from '../data/sparse';
import { winShares } from '../pairwise/winShares';
import { topByScore } from './candidates';
import type { Model } from './model';

export interface PopSettings {
  counts: 'likes' | 'ratings';
}

const popularity = (slice: Slice, { counts }: PopSettings) =>
  slice.feedback === 'pairs'
    ? winShares(slice.pairs)
    : itemCounts(counts === 'likes' ? hitsOf(slice) : slice.ratings);

/** Scores an item by its number of likes or of ratings or, among comparisons, by its share of the wins. */
export const pop: Model<PopSettings, ArrayLike<number>> = {
  label: 'POP',
  description: 'The most popular items of all time, the same for everyone.',
  personal: false,
  accepts: anyFeedback,
  parameters: {
    counts: { label: 'Counts', default: 'likes', options: { likes: 'Likes', ratings: 'All ratings' } },
  },

  fit(slice, settings, _rng, progress) {
    const scores = popularity(slice, settings);
    progress(1);
    return scores;
  },

  topK: topByScore,
  scorer: (popular) => (_user, scores) => scores.set(popular),
};
