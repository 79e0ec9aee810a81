import { select } from '../../core/measures/selection';
import { meanOf } from '../../core/measures/statistics';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import { gridOf, parametersOf } from '../parameters';
import { choosingMeasure } from '../protocolOf';
import { all, defineStep, job, partOf, type Task } from '../runtime/task';
import { popularModel, validationStages, type Study } from '../study';
import { heldOut, known, seedFor } from './slices';

/** A model's search on validation data. */
export interface Tuning {
  grid: ParameterValues[];
  /** The mean validation score of each of `grid`. */
  means: number[];
  best: number;
  winner: ParameterValues;
  /** Each validation user's score under what is best for the other users: what the search is worth. */
  outOfFold: Float64Array;
}

export function joinScores(windows: Float64Array[]): Float64Array {
  return Float64Array.from(windows.flatMap((scores) => [...scores]));
}

const chooseBest = defineStep(
  'tuning',
  ({ grid, windows }: { grid: ParameterValues[]; windows: Float64Array[][] }): Tuning => {
    const scores = grid.map((_, k) => joinScores(windows.map((window) => window[k])));
    const { best, outOfFold } = select(scores);
    return { grid, means: scores.map(meanOf), best, winner: grid[best], outOfFold };
  },
);

/** Nothing if tuning is off, or the user has set all that the model would search. */
export function tuning(study: Study, model: BuiltInModel): Task<Tuning> | undefined {
  const grid = gridOf(study, model);
  if (grid.length < 2) return undefined;
  const { label, personal } = modelOf(model);
  const windows = validationStages(study).map((stage) =>
    job('scoreGrid', `Tuning ${label}`, {
      model,
      grid,
      known: known(study, stage),
      heldOut: heldOut(study, stage),
      measure: choosingMeasure(study),
      depth: study.dataset.scale.feedback === 'pairs' ? 100 : study.settings.n,
      popular: personal ? popularRequest(study) : undefined,
      seed: seedFor(study, stage, model),
    }),
  );
  return chooseBest({ grid, windows: all(windows) });
}

/** The values that a model is fitted with: what the user has set, and for the rest the winner of its search. */
export function tunedParameters(study: Study, model: BuiltInModel): ParameterValues | Task<ParameterValues> {
  const search = tuning(study, model);
  return search ? partOf(search, 'winner') : parametersOf(study, model);
}

const request = defineStep(
  'model request',
  (inputs: { model: BuiltInModel; parameters: ParameterValues }) => inputs,
);

/** The list for users of whom a personal model knows nothing. */
export const popularRequest = (study: Study) =>
  request({ model: popularModel(study), parameters: tunedParameters(study, popularModel(study)) });
