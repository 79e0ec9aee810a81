import type { Slice } from '../data/slice';
import { learnedAppraiser, type LearnedEstimator } from '../learned/learnedEstimator';
import { cprAppraiser, type CprPosterior } from '../pairwise/cprEstimator';
import type { Appraiser } from './estimator';
import { paperAppraiser, type CorrelationSource } from './paper';
import type { Pmf } from './pmf';

/** A fitted estimator as plain data, which can be cached and sent to a worker. */
export type Estimator =
  | { kind: 'paper'; pmf: Pmf; correlation: CorrelationSource }
  | { kind: 'pairs'; posterior: CprPosterior }
  | ({ kind: 'learned' } & LearnedEstimator);

export function openEstimator(estimator: Estimator, known: Slice): Appraiser {
  if (estimator.kind === 'pairs') return cprAppraiser(estimator.posterior, known);
  if (estimator.kind === 'learned') return learnedAppraiser(estimator, known);
  return paperAppraiser(estimator.pmf, known, estimator.correlation);
}
