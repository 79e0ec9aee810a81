import type { Dataset } from '../../core/data/dataset';
import {
  modelOf,
  type BuiltInModel,
  type ParametersOf,
  type ParameterValues,
} from '../../core/models/builtIn';
import type { Settings } from '../settings/settingsSchema';

interface Configured {
  dataset: Dataset;
  settings: Pick<Settings, BuiltInModel | 'tune'>;
}

/** The parameters of a model that the settings give a value. */
export const setParameters = ({ settings }: Configured, model: BuiltInModel): ParameterValues =>
  Object.fromEntries(
    Object.entries(settings[model]).filter(([, value]) => value !== null),
  ) as ParameterValues;

/** A model's parameters before any tuning: as they are set, or else its defaults for the data. */
export function parametersOf<M extends BuiltInModel>(
  study: Configured,
  model: M,
): ParametersOf<M> & ParameterValues {
  const { parameters, defaultsFor } = modelOf(model);
  const defaults = Object.fromEntries(
    Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]),
  );
  const values = {
    ...defaults,
    ...defaultsFor?.[study.dataset.scale.feedback],
    ...setParameters(study, model),
  };
  return values as ParametersOf<M> & ParameterValues;
}

/** The parameters that tuning searches: those that have a grid and that the user has left alone. */
export function searchedParameters(
  study: Configured,
  model: BuiltInModel,
): [name: string, values: number[]][] {
  const set = setParameters(study, model);
  return Object.entries(modelOf(model).parameters).flatMap(([name, parameter]) =>
    study.settings.tune && 'grid' in parameter && parameter.grid && !(name in set)
      ? [[name, parameter.grid]]
      : [],
  );
}

/** Every combination that is tried. The untuned one comes first, and so wins a tie. */
export function gridOf(study: Configured, model: BuiltInModel): ParameterValues[] {
  const untuned: ParameterValues = parametersOf(study, model);
  return searchedParameters(study, model).reduce(
    (grid, [name, values]) =>
      grid.flatMap((point) =>
        [...new Set([point[name], ...values])].map((value) => ({ ...point, [name]: value })),
      ),
    [untuned],
  );
}
