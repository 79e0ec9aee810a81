import { defaultLikedThreshold, type Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import {
  modelLabels,
  overlay,
  type BuiltInModel,
  type ModelId,
  type Settings,
  type SettingsPatch,
} from './settings';

/** All that the slow tasks depend on. b and the rule are left out, as they need no new fit. */
export interface Study {
  dataset: Dataset;
  imports: Import[];
  settings: Omit<Settings, 'b' | 'rule'>;
}

export const vary = (study: Study, patch: SettingsPatch): Study => ({
  ...study,
  settings: overlay(study.settings, patch),
});

export const importId = ({ id }: Pick<Import, 'id'>): ModelId => `import:${id}`;
export const isBuiltIn = (id: ModelId): id is BuiltInModel => !id.startsWith('import:');
export const labelOf = (id: ModelId): string =>
  isBuiltIn(id) ? modelLabels[id] : id.slice('import:'.length);

export function importOf({ imports }: Study, id: ModelId): Import {
  const found = imports.find((entry) => importId(entry) === id);
  if (!found)
    throw new Refusal(`No imported model is named “${labelOf(id)}”. Import it, or choose another model.`);
  return found;
}

export const isPairs = ({ dataset }: Pick<Study, 'dataset'>): boolean => dataset.scale.feedback === 'pairs';

/** The built-in personal models that are compared by default. Only CPR learns from comparisons. */
export const baseModels = (study: Study): BuiltInModel[] =>
  isPairs(study) ? ['cpr'] : ['bpr', 'ease', 'ials', 'itemknn'];

export const likedThreshold = ({ dataset, settings }: Study): number =>
  settings.liked ?? defaultLikedThreshold(dataset.scale);

export const isLongOnly = ({ settings }: Study): boolean =>
  settings.longOnly ?? settings.estimator === 'learned';

/** Why a model cannot be scored on validation data, if it cannot. */
export function whyNotValidated(study: Study, id: ModelId): string | undefined {
  if (isBuiltIn(id) || importOf(study, id).fit) return undefined;
  return `${labelOf(id)} was trained on the validation slice too. Import a run trained on “fit” to judge it there.`;
}

/** The settings with nothing left to a default, as results echo them. */
export const resolvedSettings = (study: Study, b: Settings['b'], rule: Settings['rule']): Settings => ({
  ...study.settings,
  liked: likedThreshold(study),
  longOnly: isLongOnly(study),
  b,
  rule,
});

export function userIndex({ userIds, name }: Dataset, id: string): number {
  const user = userIds.indexOf(id);
  if (user < 0) throw new Refusal(`No such user: ${name} has no user “${id}”.`);
  return user;
}
