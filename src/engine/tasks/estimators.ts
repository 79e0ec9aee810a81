import type { Stage } from '../../core/data/split';
import type { Units } from '../../core/estimators/estimator';
import type { Estimator } from '../../core/estimators/estimators';
import { gather, job, type Task } from '../runtime/task';
import { isPairs, type Study } from '../study';
import { learnedEstimator } from './learned';
import { pmf } from './pmf';
import { known, seedFor, stageLabel } from './slices';

export function estimator(study: Study, stage: Stage): Task<Estimator> {
  if (study.settings.estimator === 'learned') return learnedEstimator(study, stage);
  if (isPairs(study)) {
    const posterior = job('cprPosterior', stageLabel('Estimating reward and risk', stage), {
      known: known(study, stage),
      settings: study.settings.cpr,
      seed: seedFor(study, stage, 'cpr'),
    });
    return gather({ kind: 'pairs' as const, posterior });
  }
  return gather({ kind: 'paper' as const, pmf: pmf(study, stage), correlation: study.settings.correlation });
}

/** Axes are in the file's units wherever the map to 1–5 is linear. */
export function unitsOf({ dataset, settings }: Study): Units {
  const { feedback, min, max } = dataset.scale;
  const plain = { offset: 0, factor: 1 };
  if (feedback === 'pairs') return { ...plain, estimator: 'CPR posterior', reward: 'preference score' };
  if (settings.estimator === 'learned')
    return { ...plain, estimator: 'learned estimator', reward: 'chance of a hit' };
  if (feedback === 'likes') return { ...plain, estimator: 'iALS posterior', reward: 'preference score' };
  if (feedback === 'counts') return { ...plain, estimator: 'PMF posterior', reward: 'log plays, on 1–5' };
  const factor = (max - min) / 4 || 1;
  return { estimator: 'PMF posterior', reward: 'expected rating', offset: max - 5 * factor, factor };
}
