import { validation, type Stage } from '../../core/data/split';
import type { Recommendations } from '../../core/policies/recommendations';
import { Refusal } from '../../core/refusal';
import { given, job, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { importOf, isBuiltIn, isPairs, labelOf, whyNotValidated, type Study } from '../study';
import { known, seedFor, stageLabel } from './slices';

/** Deep enough for any list length, so that changing it refits nothing; with many users, only as deep as needed. */
function depthFor({ dataset, settings }: Study): number {
  const users = dataset.userIds.length;
  return users <= 30_000 ? 100 : Math.max(settings.n, Math.floor(3e6 / users), 10);
}

/** A model's best candidates for every user. `slice` lets it learn from other likes than the study's. */
export function lists(
  study: Study,
  stage: Stage,
  model: ModelId,
  slice = known(study, stage),
): Task<Recommendations> {
  const { settings } = study;
  const request = { known: slice, depth: depthFor(study), pop: settings.pop };
  if (isBuiltIn(model)) {
    if (isPairs(study) && model !== 'cpr' && model !== 'pop') {
      throw new Refusal(`${labelOf(model)} needs ratings, and this dataset holds comparisons. Choose CPR.`);
    }
    const label = stageLabel(model === 'pop' ? 'Counting popularity' : `Training ${labelOf(model)}`, stage);
    return job('recommend', label, {
      ...request,
      model,
      settings: settings[model],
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
  const source = given(`${study.dataset.fingerprint} ${entry.fingerprint} ${run}`, output);
  return job('recommendImported', `Ranking with ${entry.name}`, { ...request, output: source });
}
