import { validation, type Stage } from '../../core/data/split';
import { modelOf } from '../../core/models/builtIn';
import type { Recommendations } from '../../core/policies/recommendations';
import { Refusal } from '../../core/refusal';
import { constant, job, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { importOf, isImport, whyNotValidated, whyUnusable, type Study } from '../study';
import { isTimeline, past } from '../timeline';
import { known, seedFor, stageLabel } from './slices';
import { popularRequest, tunedParameters } from './tuning';

/** Deep enough for any list length, so that changing it refits nothing; with many users, only as deep as needed. */
function depthFor(study: Study): number {
  const users = isTimeline(study) ? past(study).users : study.dataset.userIds.length;
  return users <= 30_000 ? 100 : Math.max(study.settings.n, Math.floor(3e6 / users), 10);
}

/** A model's best candidates for every user. `slice` lets it learn from other likes than the study's. */
export function modelLists(
  study: Study,
  stage: Stage,
  model: ModelId,
  slice = known(study, stage),
): Task<Recommendations> {
  const request = { known: slice, depth: depthFor(study) };
  if (!isImport(model)) {
    const { label, personal } = modelOf(model);
    const obstacle = whyUnusable(study, model);
    if (obstacle) throw new Refusal(obstacle);
    return job('recommend', stageLabel(personal ? `Training ${label}` : 'Counting popularity', stage), {
      ...request,
      model,
      parameters: tunedParameters(study, model),
      popular: personal ? popularRequest(study) : undefined,
      seed: seedFor(study, stage, model),
    });
  }
  const entry = importOf(study, model);
  const final = typeof stage === 'string';
  const run = final && entry.train ? 'train' : 'fit';
  const output = entry[run];
  if (!output || (!final && stage !== validation)) {
    throw new Refusal(
      whyNotValidated(study, model) ?? `${entry.name} cannot be refitted for cross-validation.`,
    );
  }
  const source = constant([study.dataset.fingerprint, entry.fingerprint, run], output);
  return job('recommendImported', `Ranking with ${entry.name}`, {
    ...request,
    popular: popularRequest(study),
    output: source,
    delivery: stage === 'delivery',
  });
}
