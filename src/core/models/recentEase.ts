import { itemFeedback } from '../data/dataset';
import { decayed, halvingsParameter } from '../data/recency';
import type { Slice } from '../data/slice';
import type { Ratings } from '../data/sparse';
import { explainEase, fitEase, rankByEase, type EaseFit, type EaseSettings } from './ease';
import type { Model } from './model';

interface RecentEaseSettings extends EaseSettings {
  halvings: number;
}

/** Each like weighs the root of its decay, so that XᵀX counts two likes by their mean age. */
const weighted = ({ likes }: Slice, halvings: number): Ratings => ({
  ...likes,
  value: Float32Array.from(decayed(likes, halvings / 2)),
});

/** EASE on likes that count for less as they age, so that it learns what goes together now. */
export const recentEase: Model<RecentEaseSettings, EaseFit & { halvings: number }> = {
  label: 'Recent EASE',
  description: 'EASE in which the older a like, the less it counts.',
  personal: true,
  accepts: itemFeedback,
  needs: 'times',
  parameters: {
    halvings: halvingsParameter(16, [8, 32, 64]),
    regularisation: { label: 'Regularisation λ', default: 300, range: [1, 1e7], grid: [30, 3000] },
    maxItems: { label: 'Most items', default: 2000, range: [2, 12_000], whole: true },
  },
  itemLimit: ({ maxItems }) => maxItems,

  fit(slice, settings, _rng, progress) {
    const [fitted] = fitEase(weighted(slice, settings.halvings), [settings], progress);
    return { ...fitted, halvings: settings.halvings };
  },

  topK: (fitted, slice, depth) => rankByEase(fitted, weighted(slice, fitted.halvings), slice, depth),
  explainer: (fitted, slice) => explainEase(fitted, weighted(slice, fitted.halvings)),
};
