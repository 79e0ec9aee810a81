import { builtInModels, modelOf, type BuiltInModel } from '../../core/models/builtIn';
import type { Import } from '../../core/models/imported';
import type { Side } from '../../core/portfolio/switch';
import { Refusal } from '../../core/refusal';
import { countsRepeats, hasTimes, isTimeline } from '../data/timeline';
import type { ListId, ModelId } from '../settings/settingsSchema';
import { followsPaper, isPairs, vary, type Study } from '../study';

export const importId = ({ id }: Pick<Import, 'id'>): ModelId => `import:${id}`;

export const isImport = (id: ListId): id is `import:${string}` => id.startsWith('import:');

/** The lists that the model of hits makes. */
export const learnedLists = {
  blend: {
    label: 'Blend',
    personal: true,
    description:
      'The items that each user is likeliest to choose, by one model of their taste and of what is popular.',
  },
  average: {
    label: 'Average user',
    personal: false,
    description: 'The items that users are likeliest to choose on average, the same for everyone.',
  },
};

export const isLearned = (id: ListId): id is keyof typeof learnedLists => Object.hasOwn(learnedLists, id);

export const isBuiltIn = (id: ListId): id is BuiltInModel => !isLearned(id) && !isImport(id);

/** The words for a list that is no import. */
export const aboutList = (id: Exclude<ListId, `import:${string}`>) =>
  isLearned(id) ? learnedLists[id] : modelOf(id);

/** Whether a list is made for each user, and is not the same for everyone. */
export const isPersonal = (id: ListId): boolean => isImport(id) || aboutList(id).personal;

export function labelOf({ imports, leftOut = [] }: Pick<Study, 'imports' | 'leftOut'>, id: ListId): string {
  if (isImport(id))
    return (
      [...imports, ...leftOut].find((entry) => importId(entry) === id)?.name ?? id.slice('import:'.length)
    );
  return aboutList(id).label;
}

/** The names that an import cannot have, as a row of a table has them already. */
export const reservedNames: string[] = [
  ...builtInModels.map((id) => modelOf(id).label),
  'Blend',
  'Average user',
  'Auto',
];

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

/** All that can stand on a side of the switch. */
export const listChoices = (study: Study): ListId[] => [
  ...usableModels(study),
  ...(isPairs(study) ? [] : (['blend', 'average'] as const)),
  ...study.imports.map(importId),
];

/** The list for everyone, and for users of whom nothing is known. */
export const popularModel = (study: Study): BuiltInModel =>
  isTimeline(study) && !isPairs(study) ? 'trending' : 'pop';

/** The personal model unless the settings name one. The paper's method gets the strongest of the single models that are fast. */
export const personalModel = (study: Study): ListId =>
  !followsPaper(study) ? 'blend' : isPairs(study) ? 'cpr' : isTimeline(study) ? 'recent' : 'ease';

/** The list that the settings put on a side. Where they name no baseline, a plan may find a better one: see `baselineOf`. */
export const listOn = (study: Study, side: Side): ListId =>
  side === 'popular'
    ? (study.settings.baseline ?? popularModel(study))
    : (study.settings.model ?? personalModel(study));

/** Why a list cannot be scored on validation data, if it cannot. */
export function whyNotValidated(study: Study, id: ListId): string | undefined {
  if (!isImport(id) || importOf(study, id).fit) return undefined;
  return `${labelOf(study, id)} was trained on the validation slice too. Import a run trained on “fit” to judge it there.`;
}

/** Why the two lists cannot be scored on validation data, if they cannot. */
export const whyNoValidation = (study: Study): string | undefined =>
  whyNotValidated(study, listOn(study, 'personalized')) ?? whyNotValidated(study, listOn(study, 'popular'));

/** The study with the default list in place of an import that cannot be scored on validation data. */
export function validatable(study: Study): Study {
  const lacking = (id: ListId | null) => id && isImport(id) && whyNotValidated(study, id);
  const roles = (['model', 'baseline'] as const).filter((role) => lacking(study.settings[role]));
  return roles.length ? vary(study, Object.fromEntries(roles.map((role) => [role, null]))) : study;
}

/** The imports that have a run on `fit`, and so are sources of the model of hits. */
export const validatedImports = (study: Study): ModelId[] =>
  study.imports.map(importId).filter((id) => !whyNotValidated(study, id));
