import { validation, type Stage } from '../../core/data/split';
import { modelOf } from '../../core/models/builtIn';
import type { ImportedOutput } from '../../core/models/imported';
import { keepUsers } from '../../core/models/model';
import {
  hasEvidence,
  importedLists,
  withFallback,
  type Recommendations,
} from '../../core/policies/recommendations';
import type { Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { known, seedFor, stageLabel } from '../data/slices';
import { isTimeline, past } from '../data/timeline';
import { constant, defineJob, type Task } from '../runtime/task';
import type { ModelId } from '../settings/settings';
import type { Study } from '../study';
import { overGrid, plainLists, type ListRequest, type ModelRequest } from './fitLists';
import { importOf, isImport, whyNotValidated, whyUnusable } from './listIds';
import { popularRequest, tunedParameters } from './tuning';

/** Deep enough for any list length, so that changing it refits nothing; with many users, only as deep as needed. */
export function depthFor(study: Study): number {
  const users = isTimeline(study) ? past(study).users : study.dataset.userIds.length;
  return users <= 30_000 ? 100 : Math.max(study.settings.n, Math.floor(3e6 / users), 10);
}

const recommend = defineJob(
  'recommend',
  (input: ListRequest & ModelRequest & { seed: string }, progress: Progress): Recommendations => {
    const { wanted } = input.known;
    const [lists] = overGrid({ ...input, grid: [input.parameters] }, progress, (all) => all);
    return wanted ? keepUsers(lists, wanted) : lists;
  },
);

/**
 * As with a built-in model, users without a history get the popular list. Anyone else whom the import leaves without
 * an item gets it only on `delivery`, since its hits would be scored as the import's.
 */
const recommendImported = defineJob(
  'recommendImported',
  (input: Required<ListRequest> & { output: ImportedOutput; delivery: boolean }): Recommendations => {
    const { delivery } = input;
    // An empty list must mean that the import has none.
    const known = { ...input.known, wanted: undefined };
    const lists = importedLists(input.output, known, input.depth);
    const served = (user: number) =>
      lists.item[user * lists.depth] >= 0 || (!delivery && hasEvidence(known, user));
    return withFallback(lists, plainLists({ ...input, known }, input.popular), served);
  },
);

/** A model's best candidates for every user, or for those that `slice` wants. */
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
    return recommend(stageLabel(personal ? `Training ${label}` : 'Counting popularity', stage), {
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
  return recommendImported(`Ranking with ${entry.name}`, {
    ...request,
    popular: popularRequest(study),
    output: source,
    delivery: stage === 'delivery',
  });
}
