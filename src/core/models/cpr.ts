import { anyFeedback } from '../data/dataset';
import { crossEntropy, sigmoid } from '../logistic';
import { comparisonsOf, pairsPerUser, type Comparisons, type Visit } from '../pairwise/comparisons';
import { descend, initialVectors, sweep } from '../pairwise/descend';
import { sgdParameters, type SgdSettings } from '../parameters';
import type { Progress } from '../progress';
import type { Rng } from '../random';
import type { Factors, Model } from './model';
import { factorScorer, topFactors } from './topFactors';

export interface CprSettings extends SgdSettings {
  pairsPerUser: number;
  loss: 'crossEntropy' | 'printed';
}

/** The derivative of a comparison's loss by its predicted margin r̂. */
export type Slope = (margin: number, outcome: number) => number;

/** Of the cross-entropy y (Kalloori and Li, Eq. 4): σ(r̂) − r. */
export const crossEntropySlope: Slope = (margin, outcome) => sigmoid(margin) - outcome;

/**
 * Of (y − r)²/2, as Eq. 3 and 5 are printed: (y − r)(σ(r̂) − r). That loss depends on which item is written first,
 * so the winner always is. It is least at r̂ = −0.54, where the loser ranks higher.
 */
export const printedSlope: Slope = (margin, outcome) =>
  outcome === 0
    ? -printedSlope(-margin, 1)
    : (crossEntropy(margin, outcome) - outcome) * (sigmoid(margin) - outcome);

/** One step θ ← θ − η(slope·∂r̂/∂θ + λθ), with r̂ = bᵢ − bⱼ + pᵤ·(qᵢ − qⱼ) (Kalloori and Li, Eq. 2 and 5). */
export function cprStep(
  { size, user: p, item: q, bias }: Required<Factors>,
  { rate, regularisation }: Pick<SgdSettings, 'rate' | 'regularisation'>,
  slope: Slope,
): Visit {
  const decay = 1 - rate * regularisation;
  return (user, first, second, outcome) => {
    const u = user * size;
    const i = first * size;
    const j = second * size;
    let margin = bias[first] - bias[second];
    for (let k = 0; k < size; k++) margin += p[u + k] * (q[i + k] - q[j + k]);
    const step = -rate * slope(margin, outcome);
    bias[first] = decay * bias[first] + step;
    bias[second] = decay * bias[second] - step;
    for (let k = 0; k < size; k++) {
      const own = p[u + k];
      const ahead = q[i + k];
      const behind = q[j + k];
      p[u + k] = decay * own + step * (ahead - behind);
      q[i + k] = decay * ahead + step * own;
      q[j + k] = decay * behind - step * own;
    }
  };
}

export function fitCpr(
  comparisons: Comparisons,
  settings: SgdSettings & Partial<CprSettings>,
  rng: Rng,
  progress: Progress,
): Required<Factors> {
  const size = settings.factors;
  const appearances = new Int32Array(comparisons.items);
  const count: Visit = (_user, first, second) => {
    appearances[first]++;
    appearances[second]++;
  };
  for (let user = 0; user < comparisons.users; user++) comparisons.each(user, count);
  const model = {
    size,
    user: initialVectors(comparisons.counts, size, rng),
    item: initialVectors(appearances, size, rng),
    bias: new Float32Array(comparisons.items),
  };
  const step = cprStep(model, settings, settings.loss === 'printed' ? printedSlope : crossEntropySlope);
  return descend('CPR', model, settings, () => sweep(comparisons, step, rng), progress);
}

/**
 * Collaborative Pairwise Ranking (Kalloori and Li). An item's mean margin over all others (Eq. 6) rises with
 * bᵢ + pᵤ·qᵢ, so ranking needs no sum over pairs.
 */
export const cpr: Model<CprSettings, Factors> = {
  label: 'CPR',
  description: 'Kalloori and Li’s model, which learns from which of two items a user preferred.',
  personal: true,
  accepts: anyFeedback,
  comparedOn: ['pairs'],
  parameters: {
    ...sgdParameters({ factors: 10, rate: 0.02, regularisation: 0.04, epochs: 10 }, [10, 128]),
    pairsPerUser,
    loss: {
      label: 'Loss',
      default: 'crossEntropy',
      options: { crossEntropy: 'Cross-entropy', printed: 'As the paper prints it' },
    },
  },
  // Files of comparisons hold far fewer pairs than ratings yield, and need more passes over them.
  defaultsFor: { pairs: { epochs: 60 } },

  fit: (slice, settings, rng, progress) =>
    fitCpr(comparisonsOf(slice, settings.pairsPerUser, rng), settings, rng, progress),
  topK: topFactors,
  scorer: factorScorer,
};
