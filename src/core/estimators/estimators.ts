import type { CprPosterior } from '../pairwise/cprEstimator';
import type { Estimator } from './estimator';
import { learned, type LearnedParts } from './learned';
import { light, type LightParts } from './light';
import { paper } from './paper';
import type { Pmf } from './pmf';

/** All that an estimator can ask to have fitted, as plain data that can be cached and sent to a worker. */
export interface EstimatorParts extends LearnedParts, LightParts {
  pmf: Pmf;
  cprPosterior: CprPosterior;
}

const table = { light, learned, paper };

export type EstimatorId = keyof typeof table;

export const estimators: Record<EstimatorId, Estimator<EstimatorParts>> = table;
