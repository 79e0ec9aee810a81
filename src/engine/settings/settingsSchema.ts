import * as v from 'valibot';
import { pmfParameters } from '../../core/estimators/pmf';
import { builtInModels, modelOf, type BuiltInModel, type ParametersOf } from '../../core/models/builtIn';
import type { Parameter, Parameters } from '../../core/parameters';
import { popularStop } from '../../core/plan/mixes';
import { ruleNames } from '../../core/portfolio/switch';

const between = (min: number, max: number) => {
  const message = `must be a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
};
const whole = (min: number, max: number) => v.pipe(between(min, max), v.integer('must be a whole number'));
export const oneOf = <const T extends string>(options: readonly T[]) =>
  v.picklist(options, `must be one of ${options.join(', ')}`);
const flag = v.boolean('must be true or false');
export const group = <T extends v.ObjectEntries>(entries: T) =>
  v.strictObject(entries, (issue) =>
    issue.expected === 'never' ? 'is not a setting' : 'must be a group of settings',
  );

export type ModelId = BuiltInModel | `import:${string}`;

/** What can stand on either side of the switch. */
export type ListId = ModelId | 'blend' | 'average';

export const listIds: ListId[] = [...builtInModels, 'blend', 'average'];

const list = v.custom<ListId>(
  (id) => typeof id === 'string' && (listIds.includes(id as ListId) || id.startsWith('import:')),
  `must be one of ${listIds.join(', ')}, or import:NAME`,
);

const ids = v.nullable(v.array(v.string('must hold ids as text'), 'must be a list of ids'));

export const riskAversionLimits = [1e-9, popularStop] as const;

/** `learned` is the model of hits with risk against the popular list, and `paper` is Zhang et al.'s method. */
export const estimators = ['learned', 'paper'] as const;

const general = {
  /** The id of a protocol. */
  preset: v.string(),
  seed: whole(0, 2 ** 32 - 1),
  split: oneOf(['time', 'random', 'latest', 'given', 'fold']),
  /** On a timeline, in seconds since 1970: where the test starts, by default after 80 % of the events, and where it ends. */
  cutAt: v.nullable(between(-1e15, 1e15)),
  until: v.nullable(between(-1e15, 1e15)),
  fold: v.string('must be the name of a fold'),
  given: whole(1, 1000),
  cut: group({
    share: between(0, 1),
    length: whole(0, 1000),
  }),
  /** In the file's units; null is the top quarter of the scale. */
  liked: v.nullable(between(-1e12, 1e12)),
  /** The kinds of event that count as a hit, with commas between; by default the deepest. */
  goal: v.string('must name kinds of event'),
  /** On a timeline, what a user has had before can be a hit again. Null leaves it to the share of repeats before the cut. */
  repeats: v.nullable(flag),
  /** Each model searches its grid for the parameters that are left null. */
  tune: flag,
  n: whole(2, 50),
  constraints: group({
    exclude: ids,
    available: ids,
    maxPer: v.nullable(v.record(v.string(), whole(1, 1000), 'must give a number for each attribute')),
  }),
  /** The items for each user in an export; null is n. */
  depth: v.nullable(whole(1, 100_000)),
  /** Null is automatic. */
  b: v.nullable(between(...riskAversionLimits)),
  rule: oneOf(ruleNames),
  /** Null is the personal model, and the popular list, that suit the split. */
  model: v.nullable(list),
  baseline: v.nullable(list),
  estimator: oneOf(estimators),
  correlation: oneOf(['cosine', 'factors']),
  /** Null allows negative weights in the paper's method, but not in Try it. */
  longOnly: v.nullable(flag),
  greedyCovariance: oneOf(['shared', 'latent']),
  adaptive: flag,
};

/** A model's parameter is null until the user sets it: it is then tuned, or has its default. */
type ParameterSettings = {
  [M in BuiltInModel]: { [K in keyof ParametersOf<M>]: ParametersOf<M>[K] | null };
} & {
  pmf: typeof pmfParameters extends Parameters<infer P> ? P : never;
};

export type Settings = v.InferOutput<v.ObjectSchema<typeof general, undefined>> & ParameterSettings;

export type SettingsPatch = {
  [K in keyof Settings]?: Settings[K] extends object ? Partial<Settings[K]> : Settings[K];
};

export type ParameterGroup = keyof ParameterSettings;

/** The groups of settings that describe something that is fitted. */
export const parameterGroups = {
  ...Object.fromEntries(builtInModels.map((id) => [id, modelOf(id)])),
  pmf: {
    label: 'PMF',
    description: 'Predicts ratings, and says how sure it is of them. Reward and risk are made from it.',
    parameters: pmfParameters,
  },
} as unknown as Record<
  ParameterGroup,
  { label: string; description: string; parameters: Record<string, Parameter> }
>;

/** `make` for each parameter, group by group. */
const byParameter = <T>(make: (parameter: Parameter, ofModel: boolean) => T): [string, Record<string, T>][] =>
  Object.entries(parameterGroups).map(([id, { parameters }]) => [
    id,
    Object.fromEntries(
      Object.entries(parameters).map(([name, parameter]) => [name, make(parameter, id !== 'pmf')]),
    ),
  ]);

const check = (parameter: Parameter) =>
  'options' in parameter
    ? oneOf(Object.keys(parameter.options))
    : (parameter.whole ? whole : between)(...parameter.range);

export const settingChecks = {
  ...general,
  ...Object.fromEntries(
    byParameter((parameter, ofModel) => (ofModel ? v.nullable(check(parameter)) : check(parameter))).map(
      ([id, checks]) => [id, group(checks)],
    ),
  ),
};

export const parameterDefaults = Object.fromEntries(
  byParameter((parameter, ofModel) => (ofModel ? null : parameter.default)),
) as unknown as ParameterSettings;
