import type { Stage } from '../../core/data/split';
import { estimators, type EstimatorParts } from '../../core/estimators/estimators';
import { sides } from '../../core/portfolio/switch';
import { Refusal } from '../../core/refusal';
import { parametersOf } from '../parameters';
import { all, gather, job, type Task } from '../runtime/task';
import { listOn, validatable, validationStages, type Study } from '../study';
import { coefficients, signals } from './learned';
import { lists } from './lists';
import { pmf } from './pmf';
import { heldOut, known, seedFor, stageLabel } from './slices';

const shownLists = (study: Study, stage: Stage) =>
  all(sides.map((side) => lists(study, stage, listOn(validatable(study), side))));

/** The regression learns from at least this many items of each list. */
const leastDepth = 10;

const lightCoefficients = (study: Study) =>
  job('lightModel', 'Learning the chance of a hit', {
    windows: all(
      validationStages(study).map((stage) =>
        gather({
          lists: shownLists(study, stage),
          known: known(study, stage),
          heldOut: heldOut(study, stage),
        }),
      ),
    ),
    depth: Math.max(leastDepth, study.settings.n),
  });

const parts: {
  [K in keyof EstimatorParts]: (study: Study, stage: Stage) => EstimatorParts[K] | Task<EstimatorParts[K]>;
} = {
  pmf,
  signals,
  coefficients,
  shownLists,
  lightCoefficients,
  factors: (study, stage) => (study.settings.correlation === 'factors' ? pmf(study, stage) : undefined),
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
