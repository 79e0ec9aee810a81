import { itemFeedback } from '../data/dataset';
import { describer, type Signals } from '../learned/signals';
import { sigmoid } from '../logistic';
import { dot } from '../portfolio/moments';
import type { Estimator, Predictor } from './estimator';
import { itemSimilarity, type CorrelationSource } from './paper';

export interface LearnedParts {
  signals: Signals;
  /** User u is valued by entry u modulo the length: one entry for the test, and one for each fold of users before it. */
  coefficients: number[][];
  correlation: CorrelationSource;
}

/** On validation data, weighing the learned risk this much cost no accuracy. */
export const learnedDefaultB = 0.1;

/** μ is the chance p of a hit, and σ = 4p(1 − p) × PMF's σ. Both lists are valued for the user. */
export const learned: Estimator<LearnedParts> = {
  label: 'Learned from all models',
  accepts: itemFeedback,
  longOnly: true,
  // Rankings hardly move below the default, so most of the range lies above it.
  b: { defaultB: learnedDefaultB, middleB: 3 },
  units: () => ({ estimator: 'learned estimator', reward: 'chance of a hit', offset: 0, factor: 1 }),
  needs: () => ['signals', 'coefficients', 'correlation'],

  open({ signals, coefficients, correlation }, known) {
    const describe = describer(signals, known);
    const similarity = itemSimilarity(signals.pmf, known, correlation);
    const forUser: Predictor['forUser'] = (user, items) => {
      const described = describe(user, items);
      const mu = described.map(({ features }) =>
        sigmoid(dot(coefficients[user % coefficients.length], features)),
      );
      return {
        mu,
        sigma: mu.map((p, k) => 4 * p * (1 - p) * described[k].doubt),
        correlation: (i, j) => similarity(items[i], items[j]),
      };
    };
    return { forUser, forPopular: forUser };
  },
};
