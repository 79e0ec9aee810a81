import type { Parameter, ParameterValues } from '../parameters';
import type { Model } from './model';
import { models } from './models';

export type BuiltInModel = keyof typeof models;

export type ParametersOf<M extends BuiltInModel> = Parameters<(typeof models)[M]['fit']>[1];

export type { ParameterValues };

/** A model as code that serves all of them sees it. */
export type AnyModel = Omit<Model<ParameterValues, unknown>, 'parameters'> & {
  parameters: Record<string, Parameter>;
};

export const builtInModels = Object.keys(models) as BuiltInModel[];

export const modelOf = (id: BuiltInModel): AnyModel => models[id] as unknown as AnyModel;
