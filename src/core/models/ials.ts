import { leastSquares, type Penalty } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import { asOnes, type Ratings } from '../data/sparse';
import { alsParameters, withGrid, type AlsSettings } from '../parameters';
import { alternate, type AlsFactors } from './alternate';
import { withArena } from './arena';
import type { Model } from './model';
import { topFactors } from './topFactors';

export interface IalsSettings extends AlsSettings {
  confidence: number;
}

/**
 * Implicit ALS (Hu, Koren and Volinsky 2008) minimises Σ c(t − pᵤ·qᵢ)² + λ(‖P‖² + ‖Q‖²) over all users and items.
 * A like has t = 1 and c = 1 + confidence; everything else has t = 0 and c = 1.
 */
export const ials: Model<IalsSettings, AlsFactors> = {
  label: 'iALS',
  description: 'Learns a few numbers for each user and item, so that their products reproduce the likes.',
  personal: true,
  accepts: itemFeedback,
  parameters: {
    ...withGrid(alsParameters({ factors: 32, regularisation: 30, iterations: 10 }), {
      regularisation: [10, 60, 120],
    }),
    confidence: { label: 'Extra weight of a like', default: 3, range: [0.01, 1000] },
  },

  fit({ likes }, settings, rng, progress) {
    return alternate(asOnes(likes), { ...settings, name: 'iALS', shrinkTo: 'zero' }, rng, progress);
  },

  topK: topFactors,
};

/** The fit with other users in place of its own: each is solved for as those were, so the same likes give the same row. */
export const foldIn = (fitted: AlsFactors, likes: Ratings, penalty: Penalty): AlsFactors =>
  withArena('iALS', 'fewer factors', (arena) => {
    const { size, solvedAgainst } = fitted;
    const [user, item] = [likes.users, likes.items].map((rows) => arena.matrix(rows, size));
    const padded = arena.floats(item.at, item.rows * item.width);
    for (let row = 0; row < item.rows; row++)
      padded.set(solvedAgainst.subarray(row * size, (row + 1) * size), row * item.width);
    leastSquares(arena, asOnes(likes), item, user, penalty)();
    return { ...fitted, user: arena.take(user) };
  });
