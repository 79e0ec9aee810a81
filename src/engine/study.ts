import { defaultLikedThreshold, type Dataset } from '../core/data/dataset';
import type { Units } from '../core/estimators/estimator';
import { estimators } from '../core/estimators/estimators';
import { builtInModels, modelOf, type BuiltInModel } from '../core/models/builtIn';
import type { Import } from '../core/models/imported';
import type { Side } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';
import { constant, type Task } from './runtime/task';
import { overlay, type ListId, type ModelId, type Settings, type SettingsPatch } from './settings';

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

/** The whole study as a task's input, for a step that goes on to ask for other tasks. */
export const studyInput = (study: Study): Task<Study> =>
  constant(
    {
      data: study.dataset.fingerprint,
      imports: study.imports.map(({ train, fit, ...rest }) => [rest, Boolean(train), Boolean(fit)]),
      settings: { ...study.settings, b: undefined, rule: undefined },
    },
    study,
  );

export const importId = ({ id }: Pick<Import, 'id'>): ModelId => `import:${id}`;
export const isImport = (id: ListId): id is `import:${string}` => id.startsWith('import:');
export const isBuiltIn = (id: ListId): id is BuiltInModel => id !== 'blend' && !isImport(id);

/** Whether a list is made for each user, and is not the same for everyone. */
export const isPersonal = (id: ListId): boolean => !isBuiltIn(id) || modelOf(id).personal;

export function labelOf({ imports }: Pick<Study, 'imports'>, id: ListId): string {
  if (isImport(id))
    return imports.find((entry) => importId(entry) === id)?.name ?? id.slice('import:'.length);
  return id === 'blend' ? 'Blend' : modelOf(id).label;
}

/** The names that an import cannot have, as a row of a table has them already. */
export const reservedNames: string[] = [...builtInModels.map((id) => modelOf(id).label), 'Blend', 'Auto'];

export function importOf(study: Study, id: ModelId): Import {
  const found = study.imports.find((entry) => importId(entry) === id);
  if (!found)
    throw new Refusal(
      `No imported model is named “${labelOf(study, id)}”. Import it, or choose another model.`,
    );
  return found;
}

export const isPairs = ({ dataset }: Pick<Study, 'dataset'>): boolean => dataset.scale.feedback === 'pairs';

/** The built-in models that can run on this study. */
export const usableModels = ({ dataset }: Study): BuiltInModel[] =>
  builtInModels.filter((id) => modelOf(id).accepts.includes(dataset.scale.feedback));

/** Those that are compared without being asked for. */
export const standardModels = (study: Study): BuiltInModel[] =>
  usableModels(study).filter((id) => modelOf(id).comparedOn?.includes(study.dataset.scale.feedback) ?? true);

export const canBlend = ({ dataset }: Study): boolean =>
  estimators.learned.accepts.includes(dataset.scale.feedback);

/** All that can stand on a side of the switch. */
export const listChoices = (study: Study): ListId[] => [
  ...usableModels(study),
  ...(canBlend(study) ? ['blend' as const] : []),
  ...study.imports.map(importId),
];

/** The list for everyone, and for users of whom nothing is known. */
export const popularModel = (_study: Study): BuiltInModel => 'pop';

export const listOn = ({ settings }: Study, side: Side): ListId =>
  side === 'popular' ? settings.baseline : settings.model;

export const likedThreshold = ({ dataset, settings }: Study): number =>
  settings.liked ?? defaultLikedThreshold(dataset.scale);

export const isLongOnly = ({ settings }: Study): boolean =>
  settings.longOnly ?? estimators[settings.estimator].longOnly;

export const unitsOf = ({ dataset, settings }: Study): Units =>
  estimators[settings.estimator].units(dataset.scale);

/** Why a list cannot be scored on validation data, if it cannot. */
export function whyNotValidated(study: Study, id: ListId): string | undefined {
  if (!isImport(id) || importOf(study, id).fit) return undefined;
  return `${labelOf(study, id)} was trained on the validation slice too. Import a run trained on “fit” to judge it there.`;
}

/** Why the two lists cannot be scored on validation data, if they cannot. */
export const whyNoValidation = (study: Study): string | undefined =>
  whyNotValidated(study, listOn(study, 'personalized')) ?? whyNotValidated(study, listOn(study, 'popular'));

/** The settings with nothing left to a default, as results echo them. An import goes by its present name. */
export function resolvedSettings(study: Study, b: Settings['b'], rule: Settings['rule']): Settings {
  const named = (id: ListId): ListId => (isImport(id) ? importId({ id: labelOf(study, id) }) : id);
  return {
    ...study.settings,
    model: named(listOn(study, 'personalized')),
    baseline: named(listOn(study, 'popular')),
    liked: likedThreshold(study),
    longOnly: isLongOnly(study),
    b,
    rule,
  };
}

export function userIndex({ userIds, name }: Dataset, id: string): number {
  const user = userIds.indexOf(id);
  if (user < 0) throw new Refusal(`No such user: ${name} has no user “${id}”.`);
  return user;
}
