import type { Tuning } from '../../core/tuning/tuner';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import { gridOf, parametersOf } from '../parameters';
import { choosingMeasure } from '../protocolOf';
import { all, gather, job, partOf, type Task } from '../runtime/task';
import { isPairs, popularModel, validationStages, type Study } from '../study';
import { heldOut, known, seedFor } from './slices';

/** Nothing if tuning is off, or the user has set all that the model would search. */
export function tuning(base: Study, model: BuiltInModel): Task<Tuning> | undefined {
  // The search ranks only scored users in any case, and is the same one for all who ask.
  const study = base.scoredOnly ? { ...base, scoredOnly: false } : base;
  const grid = gridOf(study, model);
  if (grid.length < 2) return undefined;
  const { label, personal } = modelOf(model);
  const trials = validationStages(study).map((stage) =>
    gather({
      known: known(study, stage),
      heldOut: heldOut(study, stage),
      seed: seedFor(study, stage, model),
    }),
  );
  const depth = isPairs(study) ? 100 : study.settings.n;
  return job('tuneModel', `Tuning ${label}`, {
    model,
    search: { grid },
    trials: all(trials),
    measure: choosingMeasure(study),
    on: gather({ depth, popular: personal ? popularRequest(study) : undefined }),
  });
}

/** The values that a model is fitted with: what the user has set, and for the rest the winner of its search. */
export function tunedParameters(study: Study, model: BuiltInModel): ParameterValues | Task<ParameterValues> {
  const search = tuning(study, model);
  return search ? partOf(search, 'winner') : parametersOf(study, model);
}

/** The list for users of whom a personal model knows nothing. */
export const popularRequest = (study: Study) =>
  gather({ model: popularModel(study), parameters: tunedParameters(study, popularModel(study)) });
