import type { ListId } from '../settings';
import { importId, isPersonal, labelOf, listOn, standardModels, type Study } from '../study';
import { lists } from '../tasks/lists';
import type { PolicyKind } from './policyKind';

/** A list as its model ranks it. */
export interface Plain {
  kind: 'plain';
  model: ListId;
}

export const plainPolicy = (model: ListId): Plain => ({ kind: 'plain', model });

/** The models that are set side by side: the standard ones, the imports, and any that the settings name. */
export function comparedModels(study: Study): ListId[] {
  const named = [listOn(study, 'personalized'), listOn(study, 'popular')].filter((id) => id !== 'blend');
  const models = [...new Set([...standardModels(study), ...named, ...study.imports.map(importId)])];
  return [...models.filter(isPersonal), ...models.filter((id) => !isPersonal(id))];
}

export const plain: PolicyKind<Plain> = {
  label: (study, { model }) => labelOf(study, model),
  lists: (study, stage, { model }, n) => lists(study, stage, model, n),
  compared: (study) => comparedModels(study).map(plainPolicy),
};
