import * as v from 'valibot';
import type { Dataset } from '../core/data/dataset';
import { ruleNames } from '../core/portfolio/switch';
import { Refusal } from '../core/refusal';

const between = (min: number, max: number) => {
  const message = `must be a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
};
const whole = (min: number, max: number) => v.pipe(between(min, max), v.integer('must be a whole number'));
const oneOf = <const T extends string>(options: readonly T[]) =>
  v.picklist(options, `must be one of ${options.join(', ')}`);
const flag = v.boolean('must be true or false');
const group = <T extends v.ObjectEntries>(entries: T) =>
  v.strictObject(entries, (issue) =>
    issue.expected === 'never' ? 'is not a setting' : 'must be a group of settings',
  );

export const modelLabels = {
  bpr: 'BPR',
  ease: 'EASE',
  ials: 'iALS',
  itemknn: 'ItemKNN',
  cpr: 'CPR',
  pop: 'POP',
};
export type BuiltInModel = keyof typeof modelLabels;
export type ModelId = BuiltInModel | `import:${string}`;

const model = v.custom<ModelId>(
  (id) => typeof id === 'string' && (Object.hasOwn(modelLabels, id) || id.startsWith('import:')),
  `must be one of ${Object.keys(modelLabels).join(', ')}, or import:NAME`,
);

const factors = whole(1, 512);
const sgd = { factors, rate: between(1e-6, 1e6), regularisation: between(0, 100), epochs: whole(1, 2000) };
const als = { factors, regularisation: between(0.1, 1e4), iterations: whole(1, 200) };

export const riskAversionLimits = [1e-9, 1e9] as const;

const schema = group({
  preset: oneOf(['none', 'zhang', 'kalloori']),
  seed: whole(0, 2 ** 32 - 1),
  split: oneOf(['random', 'latest', 'given', 'fold']),
  fold: v.string('must be the name of a fold'),
  given: whole(1, 1000),
  cut: group({
    share: between(0, 1),
    length: whole(0, 1000),
  }),
  /** In the file's units; null is the top quarter of the scale. */
  liked: v.nullable(between(-1e12, 1e12)),
  n: whole(2, 50),
  /** Null is the default for the data. */
  b: v.nullable(between(...riskAversionLimits)),
  rule: oneOf(ruleNames),
  model,
  baseline: model,
  estimator: oneOf(['paper', 'learned']),
  correlation: oneOf(['cosine', 'factors']),
  /** Null allows short positions on the paper's estimator, and not on the learned one. */
  longOnly: v.nullable(flag),
  greedyCovariance: oneOf(['shared', 'latent']),
  adaptive: flag,
  pop: group({ counts: oneOf(['likes', 'ratings']) }),
  bpr: group(sgd),
  ease: group({ regularisation: between(1, 1e7), maxItems: whole(2, 12_000) }),
  ials: group({ ...als, confidence: between(0.01, 1000) }),
  itemknn: group({ neighbours: whole(1, 2000), shrink: between(0, 1e4) }),
  cpr: group({ ...sgd, factors: whole(10, 128), pairsPerUser: whole(1, 100_000) }),
  pmf: group({ ...als, factors: whole(1, 64), centre: oneOf(['auto', 'zero', 'mean']) }),
});

export type Settings = v.InferOutput<typeof schema>;
export type Preset = Settings['preset'];
export type SettingsPatch = {
  [K in keyof Settings]?: Settings[K] extends object ? Partial<Settings[K]> : Settings[K];
};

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
  pop: { counts: 'likes' },
  bpr: { factors: 64, rate: 0.04, regularisation: 0.02, epochs: 100 },
  ease: { regularisation: 300, maxItems: 4000 },
  ials: { factors: 32, regularisation: 30, confidence: 3, iterations: 10 },
  itemknn: { neighbours: 200, shrink: 10 },
  cpr: { factors: 10, rate: 0.02, regularisation: 0.04, epochs: 10, pairsPerUser: 2000 },
  pmf: { factors: 10, regularisation: 5, iterations: 15, centre: 'auto' },
};

const presets: Record<Preset, SettingsPatch> = {
  none: {},
  zhang: {
    b: 3,
    adaptive: true,
    pop: { counts: 'ratings' },
    bpr: { factors: 32, rate: 0.03, epochs: 10 },
    pmf: { centre: 'zero' },
  },
  kalloori: { split: 'given', model: 'cpr' },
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

/** Files of comparisons hold far fewer pairs than ratings yield, and need more passes over them. */
const pairsEpochs = 60;

/** A preset as it applies to a dataset: a given test file is the split, and `zhang` uses fold u1 where there is one. */
export function presetSettings(preset: Preset, { folds, scale }: Pick<Dataset, 'folds' | 'scale'>): Settings {
  const fold = 'test' in folds ? 'test' : preset === 'zhang' && 'u1' in folds ? 'u1' : '';
  return {
    ...overlay(defaultSettings, presets[preset]),
    preset,
    ...(fold && { split: 'fold', fold }),
    ...(scale.feedback === 'pairs' && { model: 'cpr', cpr: { ...defaultSettings.cpr, epochs: pairsEpochs } }),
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
