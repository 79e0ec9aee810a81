import * as v from 'valibot';
import type { Dataset } from '../core/data/dataset';
import { builtInModels, modelOf } from '../core/models/builtIn';
import { Refusal } from '../core/refusal';
import { protocols } from './protocols/protocols';
import { group, oneOf, parameterDefaults, settingChecks, type Settings } from './settingsSchema';

export {
  riskAversionLimits,
  type ListId,
  type ModelId,
  type Settings,
  type SettingsPatch,
} from './settingsSchema';

const schema = group({ ...settingChecks, preset: oneOf(Object.keys(protocols)) });

export const defaultSettings: Settings = {
  preset: 'none',
  seed: 1,
  split: 'random',
  fold: '',
  given: 5,
  cut: { share: 0, length: 5 },
  liked: null,
  n: 5,
  b: null,
  rule: 'Dom',
  model: 'bpr',
  baseline: 'pop',
  estimator: 'paper',
  correlation: 'cosine',
  longOnly: null,
  greedyCovariance: 'shared',
  adaptive: false,
  ...parameterDefaults,
};

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `patch` laid over `base`, group by group. */
export function overlay<T extends object>(base: T, patch: object): T {
  const before = new Map<string, unknown>(Object.entries(base));
  const changes = Object.entries(patch)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const old = before.get(key);
      return [key, isGroup(old) && isGroup(value) ? { ...old, ...value } : value];
    });
  return { ...base, ...Object.fromEntries(changes) };
}

/** A preset as it applies to a dataset. A test file that came with the data is the split, whatever the preset. */
export function presetSettings(preset: string, dataset: Dataset): Settings {
  const { feedback } = dataset.scale;
  const usual = overlay(
    defaultSettings,
    Object.fromEntries(builtInModels.map((id) => [id, modelOf(id).defaultsFor?.[feedback]])),
  );
  const settings = overlay(usual, protocols[preset].settings(dataset));
  const suits = (id: Settings['model']) =>
    builtInModels.some((each) => each === id && modelOf(each).accepts.includes(feedback));
  return {
    ...settings,
    preset,
    ...('test' in dataset.folds && { split: 'fold', fold: 'test' }),
    ...(!suits(settings.model) && { model: builtInModels.find(suits)! }),
  };
}

export interface Correction {
  /** Such as `bpr.factors`. */
  setting: string;
  /** Such as "must be a number from 1 to 512, not 1000". */
  problem: string;
}

/** Lays untrusted values over `base`. A value that is not allowed is left out, and named. */
export function correctSettings(
  base: Settings,
  patch: unknown,
): { settings: Settings; corrections: Correction[] } {
  if (!isGroup(patch))
    return { settings: base, corrections: [{ setting: 'settings', problem: 'must be an object' }] };
  const merged = overlay(base, patch);
  const { issues } = v.safeParse(schema, merged, { abortEarly: true });
  if (!issues) return { settings: merged, corrections: [] };

  const [outer, inner] = issues[0].path!.map(({ key }) => String(key));
  const without = (values: object, key: string) =>
    Object.fromEntries(Object.entries(values).filter(([k]) => k !== key));
  const nested = patch[outer];
  const rest =
    inner && isGroup(nested) ? { ...patch, [outer]: without(nested, inner) } : without(patch, outer);
  const { settings, corrections } = correctSettings(base, rest);
  const { message, expected, received } = issues[0];
  const problem = expected === 'never' ? message : `${message}, not ${received.slice(0, 40)}`;
  return {
    settings,
    corrections: [{ setting: inner ? `${outer}.${inner}` : outer, problem }, ...corrections],
  };
}

/** As `correctSettings`, but refuses what is not allowed. */
export function applySettings(base: Settings, patch: unknown): Settings {
  const { settings, corrections } = correctSettings(base, patch);
  if (corrections.length) throw new Refusal(corrections.map((c) => `${c.setting} ${c.problem}.`).join(' '));
  return settings;
}

/** Settings carried over to another dataset: what was chosen for the old data gives way to the new data's defaults. */
export function settingsFor(dataset: Dataset, settings: Settings): Settings {
  const { split, fold, liked, b, model, baseline, estimator, cut, cpr } = presetSettings(
    settings.preset,
    dataset,
  );
  const fresh = { ...settings, split, fold, liked, b, cut, baseline, cpr };
  if (dataset.scale.feedback === 'pairs') return { ...fresh, model, estimator };
  return settings.model === 'cpr' || settings.model.startsWith('import:') ? { ...fresh, model } : fresh;
}
