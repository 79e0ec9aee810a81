import type { Slice } from '../data/slice';
import type { Appraiser } from '../estimators/estimator';
import { itemSimilarity, type CorrelationSource } from '../estimators/paper';
import { dot } from '../portfolio/moments';
import { sigmoid } from './logistic';
import { describer, type Signals } from './signals';

export interface LearnedEstimator extends Signals {
  /** User u is valued by entry u modulo the length: one entry for the test, and one for each fold of users before it. */
  coefficients: number[][];
  correlation: CorrelationSource;
}

/** μ is the chance p of a hit, and σ = 4p(1 − p) × PMF's σ. Both lists are valued for the user. */
export function learnedAppraiser(estimator: LearnedEstimator, known: Slice): Appraiser {
  const { coefficients, pmf, correlation } = estimator;
  const describe = describer(estimator, known);
  const similarity = itemSimilarity(pmf, known, correlation);
  const forUser: Appraiser['forUser'] = (user, items) => {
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
}
