import type { Stage } from '../../core/data/split';
import { estimators, type EstimatorParts } from '../../core/estimators/estimators';
import { Refusal } from '../../core/refusal';
import { parametersOf } from '../parameters';
import { gather, job, type Task } from '../runtime/task';
import type { Study } from '../study';
import { coefficients, signals } from './learned';
import { pmf } from './pmf';
import { known, seedFor, stageLabel } from './slices';

const parts: {
  [K in keyof EstimatorParts]: (study: Study, stage: Stage) => EstimatorParts[K] | Task<EstimatorParts[K]>;
} = {
  pmf,
  signals,
  coefficients,
  correlation: ({ settings }) => settings.correlation,
  cprPosterior: (study, stage) =>
    job('cprPosterior', stageLabel('Estimating reward and risk', stage), {
      known: known(study, stage),
      settings: parametersOf(study, 'cpr'),
      seed: seedFor(study, stage, 'cpr'),
    }),
};

/** The parts that the study's estimator needs, and no others. */
export function estimatorParts(study: Study, stage: Stage): Task<EstimatorParts> {
  const { feedback } = study.dataset.scale;
  const estimator = estimators[study.settings.estimator];
  if (!estimator.accepts.includes(feedback)) {
    const held = feedback === 'pairs' ? 'comparisons' : feedback;
    throw new Refusal(
      `The ${study.settings.estimator} estimator cannot work from ${held}, which this dataset holds.`,
    );
  }
  const needed = estimator.needs(feedback).map((name) => [name, parts[name](study, stage)]);
  return gather(Object.fromEntries(needed) as EstimatorParts);
}
