import { readFile } from 'node:fs/promises';
import { Refusal } from '../core/refusal';
import { importId } from '../engine/models/listIds';
import { methodChanged } from '../engine/settings/migration';
import { applySettings, defaultSettings, presetSettings, type Settings } from '../engine/settings/settings';
import { readSettingsFile, type SettingsFile } from '../engine/settings/settingsFile';
import type { Study } from '../engine/study';
import type { ReportRequest } from '../reports/section';
import { openDataset, type Warn } from './files';
import { builtIn, openModels, type ModelFlags } from './models';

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
}

/** A dataset with all that is asked of it. */
export interface Opened {
  study: Study;
  request: ReportRequest;
}

/** Reads a dataset, any imports and any settings file. Options beat the file, which beats the preset. */
export async function openStudy(paths: string[], flags: StudyFlags, warn: Warn): Promise<Opened> {
  if (String(flags.estimator) === 'light')
    throw new Refusal(
      'The estimator “light” has become part of “learned”, which is the default. Leave out --estimator, and any --b that went with it.',
    );
  const file: SettingsFile = flags.settings
    ? readSettingsFile(new TextDecoder().decode(await readFile(flags.settings)), flags.settings)
    : { settings: {} };
  if (file.changed) warn(`${flags.settings}: ${methodChanged}`);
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

  const { dataset } = await openDataset(paths, flags, warn);
  const { imports, models } = await openModels(flags, dataset, warn);
  const baseline = flags.baseline && (builtIn(flags.baseline) ?? importId({ id: flags.baseline }));
  const usual = presetSettings(named, dataset, file.method);
  const testFile = flags.test && { split: usual.split, fold: usual.fold };
  const settings = applySettings(layer(usual), { ...testFile, model: models[0], baseline });
  if (settings.repeats && settings.split !== 'time')
    throw new Refusal('Repeats count only on a timeline. Add --split time.');
  return {
    study: { dataset, imports, settings },
    request: { b: settings.b, rule: settings.rule, more: models },
  };
}
