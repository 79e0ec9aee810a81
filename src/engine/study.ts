import type { Dataset } from '../core/data/dataset';
import { validation, windowCount, type Stage } from '../core/data/split';
import type { Units } from '../core/estimators/estimator';
import { estimators } from '../core/estimators/estimators';
import { builtInModels, modelOf, type BuiltInModel } from '../core/models/builtIn';
import type { Import } from '../core/models/imported';
import type { Side } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';
import { fingerprintOf } from '../io/read/fingerprint';
import { parametersOf, searchedParameters } from './parameters';
import { constant, type Task } from './runtime/task';
import { overlay, type ListId, type ModelId, type Settings, type SettingsPatch } from './settings';
import { countsRepeats, cutOf, goalsOf, hasTimes, isTimeline, likedThreshold, past } from './timeline';

export { isTimeline, likedThreshold } from './timeline';

/** All that the slow tasks depend on. b and the rule are left out, as they need no new fit. */
export interface Study {
  dataset: Dataset;
  imports: Import[];
  /** The imports that were trained under another split. */
  leftOut?: Import[];
  settings: Omit<Settings, 'b' | 'rule'>;
  /** Lists are made only for the users whom they are scored on or learned from. */
  scoredOnly?: boolean;
}

/** With fewer rows than this for each user, most users have nothing held out. */
const sparseHistory = 10;

/** The study for work that only scores. On dense data it stays as it is, and so shares its lists with the plots. */
export const forScoring = (study: Study): Study =>
  !study.scoredOnly &&
  !isPairs(study) &&
  study.dataset.ratings.item.length < sparseHistory * study.dataset.userIds.length
    ? { ...study, scoredOnly: true }
    : study;

export const vary = (study: Study, patch: SettingsPatch): Study => ({
  ...study,
  settings: overlay(study.settings, patch),
});

/** Tells a dataset's numbers from any other's. Repeated rows are events, which the fingerprint may not cover. */
export const dataKey = ({ fingerprint, events }: Dataset): string => `${fingerprint} ${events?.value.length}`;

const attributeKeys = new WeakMap<Dataset, string>();

/** Tells a dataset's attributes from any others. */
export function attributesKey(dataset: Dataset): string {
  if (!attributeKeys.has(dataset))
    attributeKeys.set(dataset, fingerprintOf([dataset.attributes, dataset.itemAttributes]));
  return attributeKeys.get(dataset)!;
}

/** The whole study as a task's input, for a step that goes on to ask for other tasks. */
export const studyInput = (study: Study): Task<Study> =>
  constant(
    {
      data: [dataKey(study.dataset), attributesKey(study.dataset)],
      imports: study.imports.map(({ train, fit, ...rest }) => [rest, Boolean(train), Boolean(fit)]),
      settings: { ...study.settings, b: undefined, rule: undefined },
      scoredOnly: study.scoredOnly,
    },
    study,
  );

export const importId = ({ id }: Pick<Import, 'id'>): ModelId => `import:${id}`;
export const isImport = (id: ListId): id is `import:${string}` => id.startsWith('import:');
export const isBuiltIn = (id: ListId): id is BuiltInModel => id !== 'blend' && !isImport(id);

/** Whether a list is made for each user, and is not the same for everyone. */
export const isPersonal = (id: ListId): boolean => !isBuiltIn(id) || modelOf(id).personal;

export function labelOf({ imports, leftOut = [] }: Pick<Study, 'imports' | 'leftOut'>, id: ListId): string {
  if (isImport(id))
    return (
      [...imports, ...leftOut].find((entry) => importId(entry) === id)?.name ?? id.slice('import:'.length)
    );
  return id === 'blend' ? 'Blend' : modelOf(id).label;
}

/** The names that an import cannot have, as a row of a table has them already. */
export const reservedNames: string[] = [...builtInModels.map((id) => modelOf(id).label), 'Blend', 'Auto'];

export const whyLeftOut = ({ name }: Import): string =>
  `${name} is left out: it was imported under a split with other training rows, so it may have learned from what is now held out. Go back to that split, or train it on these slices.`;

export function importOf(study: Study, id: ModelId): Import {
  const found = study.imports.find((entry) => importId(entry) === id);
  if (!found)
    throw new Refusal(
      `No imported model is named “${labelOf(study, id)}”. Import it, or choose another model.`,
    );
  return found;
}

export const isPairs = ({ dataset }: Pick<Study, 'dataset'>): boolean => dataset.scale.feedback === 'pairs';

/** Why a built-in model cannot run on this study, if it cannot. */
export function whyUnusable(study: Study, id: BuiltInModel): string | undefined {
  const { label, accepts, needs } = modelOf(id);
  if (!accepts.includes(study.dataset.scale.feedback))
    return `${label} needs ratings, and this dataset holds ${isPairs(study) ? 'comparisons. Choose CPR' : 'only likes'}.`;
  if (needs === 'given' && study.settings.split !== 'given')
    return `${label} runs only on the Given-N split.`;
  if (needs === 'times' && !hasTimes(study.dataset))
    return `${label} needs times, and ${study.dataset.name} has none that differ.`;
  return needs === 'repeats' && !countsRepeats(study)
    ? `${label} needs a timeline on which repeats count.`
    : undefined;
}

export const usableModels = (study: Study): BuiltInModel[] =>
  builtInModels.filter((id) => !whyUnusable(study, id));

/** Those that are compared without being asked for. */
export const standardModels = (study: Study): BuiltInModel[] =>
  usableModels(study).filter((id) => {
    const { comparedOn, needs } = modelOf(id);
    return (comparedOn?.includes(study.dataset.scale.feedback) ?? true) && (!needs || isTimeline(study));
  });

export const canBlend = ({ dataset }: Study): boolean =>
  estimators.learned.accepts.includes(dataset.scale.feedback);

/** All that can stand on a side of the switch. */
export const listChoices = (study: Study): ListId[] => [
  ...usableModels(study),
  ...(canBlend(study) ? ['blend' as const] : []),
  ...study.imports.map(importId),
];

/** The list for everyone, and for users of whom nothing is known. */
export const popularModel = (study: Study): BuiltInModel =>
  isTimeline(study) && !isPairs(study) ? 'trending' : 'pop';

/** The personal model unless the settings name one: the strongest, on validation data, of those that are fast. */
export const personalModel = (study: Study): BuiltInModel =>
  isPairs(study) ? 'cpr' : isTimeline(study) ? 'recent' : 'ease';

/** The stages on which anything is tuned or chosen. */
export const validationStages = (study: Study): Stage[] =>
  isTimeline(study) ? [...Array(windowCount).keys()] : [validation];

export const listOn = (study: Study, side: Side): ListId =>
  side === 'popular'
    ? (study.settings.baseline ?? popularModel(study))
    : (study.settings.model ?? personalModel(study));

export const isLongOnly = ({ settings }: Study): boolean =>
  settings.longOnly ?? estimators[settings.estimator].longOnly;

export const unitsOf = (study: Study): Units => estimators[study.settings.estimator].units(past(study).scale);

/** Why a list cannot be scored on validation data, if it cannot. */
export function whyNotValidated(study: Study, id: ListId): string | undefined {
  if (!isImport(id)) return undefined;
  if (isTimeline(study))
    return `${labelOf(study, id)} is judged on the test rows alone: on a timeline, validation retrains a model for each window.`;
  if (importOf(study, id).fit) return undefined;
  return `${labelOf(study, id)} was trained on the validation slice too. Import a run trained on “fit” to judge it there.`;
}

/** Why the two lists cannot be scored on validation data, if they cannot. */
export const whyNoValidation = (study: Study): string | undefined =>
  whyNotValidated(study, listOn(study, 'personalized')) ?? whyNotValidated(study, listOn(study, 'popular'));

/** The study with the default list in place of an import that cannot be scored on every validation stage. */
export function validatable(study: Study): Study {
  const lacking = (id: ListId | null) => id && isImport(id) && whyNotValidated(study, id);
  const roles = (['model', 'baseline'] as const).filter((role) => lacking(study.settings[role]));
  return roles.length ? vary(study, Object.fromEntries(roles.map((role) => [role, null]))) : study;
}

/** The settings with nothing left to a default, as results echo them. An import goes by its present name, and what is tuned stays null. */
export function resolvedSettings(study: Study, b: Settings['b'], rule: Settings['rule']): Settings {
  const untuned = (id: BuiltInModel) => ({
    ...parametersOf(study, id),
    ...Object.fromEntries(searchedParameters(study, id).map(([name]) => [name, null])),
  });
  const named = (id: ListId): ListId => (isImport(id) ? importId({ id: labelOf(study, id) }) : id);
  return {
    ...study.settings,
    ...Object.fromEntries(builtInModels.map((id) => [id, untuned(id)])),
    cutAt: Number.isFinite(cutOf(study)) ? cutOf(study) : null,
    goal: goalsOf(study).join(),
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
