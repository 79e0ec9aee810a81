import type { Slice } from '../data/slice';
import type { Appraiser } from './estimator';
import { paperAppraiser, type CorrelationSource } from './paper';
import type { Pmf } from './pmf';

/** A fitted estimator as plain data, which can be cached and sent to a worker. */
export type Estimator = { kind: 'paper'; pmf: Pmf; correlation: CorrelationSource };

export function openEstimator(estimator: Estimator, known: Slice): Appraiser {
  return paperAppraiser(estimator.pmf, known, estimator.correlation);
}
