import { mean } from 'd3';
import { validation } from '../../core/data/split';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import type { Trial } from '../../core/measures/wholeRanking';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import { scoreLists } from '../../core/policies/topLists';
import { within } from '../../core/progress';
import { bestOf, type Tuning } from '../../core/tuning/tuner';
import { seedFor, trialOf, validationStages } from '../data/slices';
import { choosingMeasure } from '../protocols/protocolOf';
import { all, defineJob, gather, partOf, type Task } from '../runtime/task';
import { isPairs, type Study } from '../study';
import { overGrid, type GridRequest } from './fitLists';
import { popularModel } from './listIds';
import { gridOf, parametersOf } from './parameters';

type ListsTrial = Trial & { seed: string };

const tuneLists = defineJob(
  'tuneLists',
  (
    {
      trials,
      measure,
      ...request
    }: Omit<GridRequest, 'known' | 'seed'> & { trials: ListsTrial[]; measure: Measure },
    progress,
  ) => {
    const byTrial = trials.map(({ known, heldOut, seed }, k) =>
      overGrid(
        { ...request, known: { ...known, wanted: scoredUsers(heldOut) }, seed },
        within(progress, k / trials.length, (k + 1) / trials.length),
        (lists) => scoreLists(lists, heldOut, [measure])[0],
      ),
    );
    return bestOf(
      request.grid,
      request.grid.map((_, point) => mean(byTrial.flatMap((scores) => [...scores[point]])) ?? 0),
    );
  },
);

/** Nothing if tuning is off, or the user has set all that the model would search. */
export function tuning(study: Study, model: BuiltInModel): Task<Tuning> | undefined {
  const grid = gridOf(study, model);
  if (grid.length < 2) return undefined;
  const { label, personal } = modelOf(model);
  // A personal model costs too much to fit in every window of a timeline.
  const trials = (personal ? [validation] : validationStages(study)).map((stage) =>
    gather({ ...trialOf(study, stage), seed: seedFor(study, stage, model) }),
  );
  const depth = isPairs(study) ? 100 : study.settings.n;
  return tuneLists(`Tuning ${label}`, {
    model,
    grid,
    trials: all(trials),
    measure: choosingMeasure(study),
    depth,
    popular: personal ? popularRequest(study) : undefined,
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
