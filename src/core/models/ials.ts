import { alternate } from './alternate';
import type { Factors, Model } from './model';
import { topFactors } from './topFactors';

export interface IalsSettings {
  factors: number;
  regularisation: number;
  confidence: number;
  iterations: number;
}

/**
 * Implicit ALS (Hu, Koren and Volinsky 2008) minimises Σ c(t − pᵤ·qᵢ)² + λ(‖P‖² + ‖Q‖²) over all users and items.
 * A like has t = 1 and c = 1 + confidence; everything else has t = 0 and c = 1.
 */
export const ials: Model<IalsSettings, Factors> = {
  fit({ likes }, settings, rng, progress) {
    const ones = { ...likes, value: new Float32Array(likes.item.length).fill(1) };
    return alternate(ones, { ...settings, name: 'iALS', shrinkTo: 'zero' }, rng, progress);
  },

  topK: topFactors,
};
