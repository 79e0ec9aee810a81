import { validation, type Stage } from '../../core/data/split';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import type { Recommendations } from '../../core/policies/recommendations';
import { Refusal } from '../../core/refusal';
import { constant, job, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { importOf, isImport, popularModel, usableModels, whyNotValidated, type Study } from '../study';
import { known, seedFor, stageLabel } from './slices';

/** Deep enough for any list length, so that changing it refits nothing; with many users, only as deep as needed. */
function depthFor({ dataset, settings }: Study): number {
  const users = dataset.userIds.length;
  return users <= 30_000 ? 100 : Math.max(settings.n, Math.floor(3e6 / users), 10);
}

const modelRequest = ({ settings }: Study, model: BuiltInModel) => ({
  model,
  parameters: settings[model] as unknown as ParameterValues,
});

/** A model's best candidates for every user. `slice` lets it learn from other likes than the study's. */
export function modelLists(
  study: Study,
  stage: Stage,
  model: ModelId,
  slice = known(study, stage),
): Task<Recommendations> {
  const request = { known: slice, depth: depthFor(study) };
  const popular = modelRequest(study, popularModel(study));
  if (!isImport(model)) {
    const { label, personal } = modelOf(model);
    if (!usableModels(study).includes(model))
      throw new Refusal(`${label} needs ratings, and this dataset holds comparisons. Choose CPR.`);
    return job('recommend', stageLabel(personal ? `Training ${label}` : 'Counting popularity', stage), {
      ...request,
      ...modelRequest(study, model),
      popular: personal ? popular : undefined,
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
  return job('recommendImported', `Ranking with ${entry.name}`, { ...request, popular, output: source });
}
