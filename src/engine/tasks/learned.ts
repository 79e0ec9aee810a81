import { validation, type Stage } from '../../core/data/split';
import type { Pool } from '../../core/learned/pool';
import type { HitModel } from '../../core/learned/hitModel';
import type { LearnedEstimator } from '../../core/learned/learnedEstimator';
import type { Signals } from '../../core/learned/signals';
import type { Served } from '../../core/policies/serve';
import { Refusal } from '../../core/refusal';
import { all, derive, gather, job, type Task } from '../runtime/task';
import { importId, isPairs, type Study } from '../study';
import { lists } from './lists';
import { pmf } from './pmf';
import { heldOut, known, stageLabel } from './slices';

const inputModels = ['bpr', 'ease', 'ials'] as const;

/** Only an import that has a run without the validation slice can be learned from. */
export const inputImports = ({ imports }: Study) => imports.filter(({ fit }) => fit).map(importId);

/** A hit must be watched and then liked, so each model is fitted once to the likes and once to all ratings. */
function signals(study: Study, stage: Stage): Task<Signals> {
  if (isPairs(study))
    throw new Refusal('The learned estimator needs ratings or likes, and this dataset holds comparisons.');
  const watched = derive('watched', { slice: known(study, stage) }, ({ slice }) => ({
    ...slice,
    likes: slice.ratings,
  }));
  const inputs = [
    ...[...inputModels, 'pop' as const, ...inputImports(study)].map((model) => lists(study, stage, model)),
    ...(study.dataset.scale.feedback === 'ratings'
      ? inputModels.map((model) => lists(study, stage, model, watched))
      : []),
  ];
  return gather({ lists: all(inputs), pmf: pmf(study, stage) });
}

export const hitModel = (study: Study): Task<HitModel> =>
  job('hitModel', 'Learning the chance of a hit', {
    signals: signals(study, validation),
    known: known(study, validation),
    heldOut: heldOut(study, validation),
  });

/** Before the test, each user is valued by coefficients that were fitted without them. */
export function learnedEstimator(study: Study, stage: Stage): Task<LearnedEstimator & { kind: 'learned' }> {
  const inputs = {
    model: hitModel(study),
    signals: signals(study, stage),
    stage,
    correlation: study.settings.correlation,
  };
  return derive('learned estimator', inputs, ({ model, signals: fitted, correlation }) => ({
    ...fitted,
    kind: 'learned' as const,
    coefficients: typeof stage === 'number' ? model.outOfFold : [model.coefficients],
    correlation,
  }));
}

export const blendLists = (study: Study, stage: Stage, b: number, n = study.settings.n): Task<Served> =>
  job('blendLists', stageLabel('Blending', stage), {
    estimator: learnedEstimator(study, stage),
    known: known(study, stage),
    popular: lists(study, stage, 'pop'),
    n,
    b,
  });

export const userPool = (study: Study, user: number): Task<Pool> =>
  job('userPool', 'Blending', {
    estimator: learnedEstimator(study, 'test'),
    known: known(study, 'test'),
    user,
    n: study.settings.n,
  });
