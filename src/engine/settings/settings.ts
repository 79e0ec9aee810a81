import * as v from 'valibot';
import type { Dataset } from '../../core/data/dataset';
import { builtInModels, modelOf } from '../../core/models/builtIn';
import { noConstraints } from '../../core/plan/constraints';
import { Refusal } from '../../core/refusal';
import { bearsTimeline } from '../data/timeline';
import { protocols } from '../protocols/protocols';
import {
  group,
  oneOf,
  parameterDefaults,
  settingChecks,
  type Settings,
  type SettingsPatch,
} from './settingsSchema';

export {
  riskAversionLimits,
  type ListId,
  type ModelId,
  type Settings,
  type SettingsPatch,
} from './settingsSchema';

const schema = group({ ...settingChecks, preset: oneOf(Object.keys(protocols)) });

export const defaultSettings: Settings = {
  preset: 'advice',
  seed: 1,
  split: 'random',
  cutAt: null,
  until: null,
  fold: '',
  given: 5,
  cut: { share: 0, length: 5 },
  liked: null,
  goal: '',
  repeats: null,
  tune: true,
  n: 5,
  constraints: noConstraints,
  depth: null,
  b: null,
  rule: 'Quad',
  model: null,
  baseline: null,
  estimator: 'learned',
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

/**
 * A preset as it applies to a dataset, over `method`: by default, the timeline wherever the data bears it. A test
 * file that came with the data is the split, whatever the preset.
 */
export function presetSettings(
  preset: string,
  dataset: Dataset,
  method: SettingsPatch = bearsTimeline(dataset) ? { split: 'time' } : {},
): Settings {
  const { feedback } = dataset.scale;
  const settings = overlay(overlay(defaultSettings, method), protocols[preset].settings(dataset));
  const suited = builtInModels.filter((id) => modelOf(id).accepts.includes(feedback));
  return {
    ...settings,
    preset,
    ...('test' in dataset.folds && settings.split !== 'time' && { split: 'fold', fold: 'test' }),
    ...(settings.model && !suited.some((id) => id === settings.model) && { model: suited[0] }),
    ...(feedback === 'pairs' && { estimator: 'paper' }),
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
  const {
    split,
    cutAt,
    until,
    fold,
    liked,
    goal,
    repeats,
    n,
    b,
    rule,
    model,
    baseline,
    estimator,
    cut,
    cpr,
  } = presetSettings(settings.preset, dataset);
  const lists = { n, model, baseline, estimator, rule, b, cpr, constraints: noConstraints };
  return { ...settings, split, cutAt, until, fold, liked, goal, repeats, cut, ...lists };
}

/** A method brings its own rule, its own b and its own way with negative weights. */
export const methodSettings = (estimator: Settings['estimator']): Partial<Settings> => ({
  estimator,
  rule: estimator === 'paper' ? 'Dom' : 'Quad',
  b: null,
  longOnly: null,
});
