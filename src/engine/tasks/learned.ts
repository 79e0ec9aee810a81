import type { Slice } from '../../core/data/slice';
import type { Stage } from '../../core/data/split';
import { learnedDefaultB, type LearnedParts } from '../../core/estimators/learned';
import type { HitModel } from '../../core/learned/hitModel';
import type { Pool } from '../../core/learned/pool';
import type { Signals } from '../../core/learned/signals';
import { modelOf } from '../../core/models/builtIn';
import type { Recommendations } from '../../core/policies/recommendations';
import { Refusal } from '../../core/refusal';
import { all, defineStep, gather, job, partOf, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import {
  canBlend,
  forScoring,
  importId,
  isPersonal,
  isTimeline,
  popularModel,
  standardModels,
  validationStages,
  whyNotValidated,
  vary,
  type Study,
} from '../study';
import { modelLists } from './modelLists';
import { pmf } from './pmf';
import { heldOut, known, stageLabel } from './slices';

/** Only an import that can be scored on validation data can be learned from. */
export const validatedImports = (study: Study): ModelId[] =>
  study.imports.map(importId).filter((id) => !whyNotValidated(study, id));

const allLiked = defineStep('all liked', ({ slice }: { slice: Slice }) => ({
  ...slice,
  likes: slice.ratings,
}));

/** A hit must be watched and then liked, so each personal model is fitted once to the likes and once to all ratings. */
export function signals(study: Study, stage: Stage): Task<Signals> {
  if (!canBlend(study))
    throw new Refusal('The learned estimator needs ratings or likes, and this dataset holds comparisons.');
  const blended = standardModels(study).filter((id) => modelOf(id).blended ?? true);
  const watched = allLiked({ slice: known(study, stage) });
  const inputs = [
    ...[...blended, ...validatedImports(study)].map((model) => modelLists(study, stage, model)),
    ...blended.flatMap((model) =>
      (modelOf(model).blendAlso ?? []).map((values) =>
        modelLists(vary(study, { [model]: values }), stage, model),
      ),
    ),
    ...(study.dataset.scale.feedback === 'ratings'
      ? blended.filter(isPersonal).map((model) => modelLists(study, stage, model, watched))
      : []),
  ];
  return gather({ lists: all(inputs), pmf: pmf(study, stage) });
}

export function hitModel(base: Study): Task<HitModel> {
  const study = forScoring(base);
  const windows = validationStages(study).map((stage) =>
    gather({ signals: signals(study, stage), known: known(study, stage), heldOut: heldOut(study, stage) }),
  );
  return job('hitModel', 'Learning the chance of a hit', { windows: all(windows) });
}

/** Before the test, each user is valued by coefficients that were fitted without them, or without their window. */
export function coefficients(study: Study, stage: Stage): Task<number[][]> {
  if (typeof stage !== 'number') return all([partOf(hitModel(study), 'coefficients')]);
  const outOfFold = partOf(hitModel(study), 'outOfFold');
  return isTimeline(study) ? all([partOf(outOfFold, stage)]) : outOfFold;
}

const learnedParts = (study: Study, stage: Stage): Task<LearnedParts> =>
  gather({
    signals: signals(study, stage),
    coefficients: coefficients(study, stage),
    correlation: study.settings.correlation,
  });

/** The values of b at which Auto tries Blend. Valuing the pools is most of the work, so they are made together. */
export const usualBlendBs = [learnedDefaultB, 10 * learnedDefaultB];

export function blendLists(
  study: Study,
  stage: Stage,
  b: number,
  n = study.settings.n,
): Task<Recommendations> {
  const bs = usualBlendBs.includes(b) ? usualBlendBs : [b];
  const served = job('blendLists', stageLabel('Blending', stage), {
    parts: learnedParts(study, stage),
    known: known(study, stage),
    popular: modelLists(study, stage, popularModel(study)),
    n,
    bs,
  });
  return partOf(served, bs.indexOf(b));
}

export const userPool = (study: Study, user: number): Task<Pool> =>
  job('userPool', 'Blending', {
    parts: learnedParts(study, 'test'),
    known: known(study, 'test'),
    user,
    n: study.settings.n,
  });
