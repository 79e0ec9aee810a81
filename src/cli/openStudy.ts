import { readFile } from 'node:fs/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { estimators } from '../core/estimators/estimators';
import { Refusal } from '../core/refusal';
import { protocols } from '../engine/protocols/protocols';
import {
  applySettings,
  defaultSettings,
  presetSettings,
  type ListId,
  type Settings,
} from '../engine/settings';
import { readSettingsFile } from '../engine/settingsFile';
import { importId, type Study } from '../engine/study';
import { openDataset, withReadOptions } from './files';
import { defaultWorkers } from './nodeEngine';
import { builtIn, openModels, withModelOptions, type ModelFlags } from './openModels';

export interface StudyFlags
  extends
    ModelFlags,
    Partial<
      Pick<
        Settings,
        | 'preset'
        | 'fold'
        | 'split'
        | 'cutAt'
        | 'goal'
        | 'tune'
        | 'given'
        | 'seed'
        | 'n'
        | 'b'
        | 'liked'
        | 'rule'
        | 'longOnly'
        | 'estimator'
        | 'adaptive'
      >
    > {
  test?: string;
  settings?: string;
  countRepeats?: boolean;
  baseline?: string;
  workers: number;
  json?: boolean;
}

function number(text: string): number {
  if (!text.trim() || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** An ISO date, with a time of day in UTC unless it names a zone, or seconds since 1970. */
function moment(text: string): number {
  if (/^\d{9,}(\.\d+)?$/.test(text)) return Number(text);
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const seconds = Date.parse(`${day}T${time}${zone}`) / 1000;
  if (Number.isNaN(seconds) || !new Date(day).toISOString().startsWith(day))
    throw new InvalidArgumentError('It must be a date such as 2024-03-01, or 2024-03-01T12:00.');
  return seconds;
}

export function count(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 99.');
  return Number(text);
}

export const withStudyOptions = (command: Command): Command =>
  withModelOptions(withReadOptions(command))
    .option('--preset <name>', `a protocol: ${Object.keys(protocols).join(', ')}`)
    .option(
      '--settings <file>',
      'settings as the page exports them; flags beat the file, which beats the preset',
    )
    .addOption(
      new Option('--fold <name>', 'a split that came with the data, such as u1').conflicts([
        'test',
        'given',
        'split',
      ]),
    )
    .addOption(
      new Option('--given <n>', 'train on n rows of each user')
        .argParser(number)
        .conflicts(['test', 'split']),
    )
    .addOption(
      new Option('--split <kind>', 'one cut in time for all users, at random, or each user’s latest fifth')
        .choices(['time', 'random', 'latest'])
        .conflicts('test'),
    )
    .addOption(
      new Option('--cut-at <date>', 'where the timeline is cut, such as 2024-03-01 (UTC)')
        .argParser(moment)
        .conflicts(['test', 'fold', 'given']),
    )
    .option('--goal <kinds>', 'the kinds of event that count as a hit; by default the deepest')
    .option('--count-repeats', 'on a timeline, let what a user has had before be a hit again')
    .option('--tune', 'search each model’s grid on validation data; the default')
    .option('--no-tune', 'use the models’ settings as they stand')
    .option('--seed <n>', 'for the split and the models', number)
    .option('--n <n>', 'list length, from 2 to 50', number)
    .option('--b <x>', 'risk aversion, above 0', number)
    .option('--liked <rating>', 'the lowest rating that counts as liked', number)
    .option('--long-only', 'allow no negative weights')
    .option('--estimator <name>', Object.keys(estimators).join(' or '))
    .option('--baseline <model>', 'a model or an import’s name to stand in for the popular list')
    .option('--workers <n>', 'threads to use; the results do not depend on it', count, defaultWorkers)
    .option('--json', 'print JSON');

/** The study that a command line asks for, its full settings, and the models that it names. */
export async function openStudy(
  paths: string[],
  flags: StudyFlags,
): Promise<{ study: Study; settings: Settings; models: ListId[] }> {
  const file = flags.settings
    ? readSettingsFile(new TextDecoder().decode(await readFile(flags.settings)), flags.settings)
    : { settings: {} };
  const { preset, fold, given, cutAt, goal, tune, seed, n, b, liked, rule, longOnly, estimator, adaptive } =
    flags;
  if (cutAt !== undefined && (flags.split ?? 'time') !== 'time')
    throw new Refusal('--cut-at goes only with --split time.');
  const split = fold ? 'fold' : given !== undefined ? 'given' : cutAt === undefined ? flags.split : 'time';
  const chosen = {
    preset,
    split,
    fold,
    given,
    cutAt,
    goal,
    repeats: flags.countRepeats,
    tune,
    seed,
    n,
    b,
    liked,
    rule,
    longOnly,
    estimator,
    adaptive,
  };
  const layer = (base: Settings) => applySettings(applySettings(base, file.settings), chosen);
  // Before the data is read, so that a slip is refused at once.
  const named = layer(defaultSettings).preset;

  const { dataset } = await openDataset(paths, flags);
  const { imports, models } = await openModels(flags, dataset);
  const baseline = flags.baseline && (builtIn(flags.baseline) ?? importId({ id: flags.baseline }));
  const usual = presetSettings(named, dataset, file.method);
  const testFile = flags.test && { split: usual.split, fold: usual.fold };
  const settings = applySettings(layer(usual), { ...testFile, model: models[0], baseline });
  if (settings.repeats && settings.split !== 'time')
    throw new Refusal('Repeats count only on a timeline. Add --split time.');
  return { study: { dataset, imports, settings }, settings, models };
}
