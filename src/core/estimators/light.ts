import { itemFeedback } from '../data/dataset';
import { lightDescriber } from '../learned/lightModel';
import { sigmoid } from '../logistic';
import type { Recommendations } from '../policies/recommendations';
import { dot } from '../portfolio/moments';
import type { Estimator, Predictor } from './estimator';
import { vectorsOf, type Pmf } from './pmf';
import { factorPearson, ratingCosine } from './similarity';

export interface LightParts {
  /** The personal list and the popular one. */
  shownLists: Recommendations[];
  lightCoefficients: number[];
  /** Only where the correlations are to come from item factors. */
  factors: Pmf | undefined;
}

/** Each item is a bet: μ is the chance p of a hit, and σ = √(p(1 − p)) is the spread of hit or miss. */
export const light: Estimator<LightParts> = {
  label: 'Learned from this data',
  accepts: itemFeedback,
  longOnly: true,
  // Above b = 1, p − bp(1 − p) starts by falling with p: a sure miss would be worth more than a long shot.
  b: { defaultB: 0.5, middleB: 1, validated: [0.1, 0.3, 0.5, 0.7, 1] },
  units: () => ({
    estimator: 'chances learned from this data',
    reward: 'chance of a hit',
    offset: 0,
    factor: 1,
  }),
  needs: () => ['shownLists', 'lightCoefficients', 'factors'],

  open({ shownLists, lightCoefficients, factors }, known) {
    const describe = lightDescriber(shownLists, known);
    const similarity = factors
      ? factorPearson(vectorsOf(factors.item, factors.size))
      : ratingCosine(known.ratings);
    const forUser: Predictor['forUser'] = (user, items) => {
      const mu = describe(user, items).map((features) => sigmoid(dot(lightCoefficients, features)));
      return {
        mu,
        sigma: mu.map((p) => Math.sqrt(p * (1 - p))),
        correlation: (i, j) => similarity(items[i], items[j]),
      };
    };
    return { forUser, forPopular: forUser };
  },
};
