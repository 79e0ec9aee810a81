import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { openPaths, readOptionsIn } from '../api/files';
import { builtIn, type ModelOptions } from '../api/models';
import { open, type Data } from '../api/open';
import { idsIn } from '../core/plan/constraints';
import { Refusal } from '../core/refusal';
import { importId } from '../engine/models/listIds';
import { methodChanged } from '../engine/settings/migration';
import { applySettings, defaultSettings, presetSettings, type Settings } from '../engine/settings/settings';
import { readSettingsFile, type SettingsFile } from '../engine/settings/settingsFile';
import { readItemList } from '../io/read/itemList';
import { warn } from './output';

/** The flags that are the setting of the same name. */
const plainFlags = [
  'preset',
  'fold',
  'given',
  'cutAt',
  'goal',
  'tune',
  'seed',
  'n',
  'depth',
  'b',
  'liked',
  'rule',
  'longOnly',
  'estimator',
  'adaptive',
] as const;

export interface StudyFlags
  extends ModelOptions, Partial<Pick<Settings, (typeof plainFlags)[number] | 'split'>> {
  test?: string;
  settings?: string;
  countRepeats?: boolean;
  baseline?: string;
  exclude?: string[];
  available?: string;
  maxPer?: Record<string, number>;
  workers: number;
}

function settingsIn(flags: StudyFlags): object {
  const { fold, given, cutAt, split, estimator } = flags;
  if (String(estimator) === 'light')
    throw new Refusal(
      'The estimator “light” has become part of “learned”, which is the default. Leave out --estimator, and any --b that went with it.',
    );
  if (cutAt !== undefined && (split ?? 'time') !== 'time')
    throw new Refusal('--cut-at goes only with --split time.');
  return {
    ...Object.fromEntries(plainFlags.map((name) => [name, flags[name]])),
    split: fold ? 'fold' : given !== undefined ? 'given' : cutAt === undefined ? split : 'time',
    repeats: flags.countRepeats,
    baseline: flags.baseline && (builtIn(flags.baseline) ?? importId({ id: flags.baseline })),
  };
}

const itemsIn = async (path: string) =>
  (await Promise.all((await openPaths([path])).map(readItemList))).flat();

async function constraintsIn({ exclude, available, maxPer }: StudyFlags): Promise<object> {
  const excluded = exclude?.map(async (text) => (existsSync(text) ? itemsIn(text) : idsIn(text)));
  return {
    ...(excluded && { exclude: (await Promise.all(excluded)).flat() }),
    ...(available !== undefined && { available: await itemsIn(available) }),
    ...(maxPer && { maxPer }),
  };
}

/** Checks the flags and the settings file. Flags beat the file, which beats the preset. */
export async function readSettings(flags: StudyFlags) {
  const file: SettingsFile = flags.settings
    ? readSettingsFile(new TextDecoder().decode(await readFile(flags.settings)), flags.settings)
    : { settings: {} };
  if (file.changed) warn(`${flags.settings}: ${methodChanged}`);
  const chosen = { ...settingsIn(flags), constraints: await constraintsIn(flags) };
  const layer = (base: Settings) => applySettings(applySettings(base, file.settings), chosen);
  return { layer, method: file.method, preset: layer(defaultSettings).preset };
}

/** A command line as the library's arguments. The settings come first, so that a slip is refused at once. */
export async function openStudy(paths: string[], flags: StudyFlags): Promise<[Data, Settings]> {
  const { layer, method, preset } = await readSettings(flags);
  const { split, cutAt } = layer({ ...defaultSettings, split: 'time' });
  const timeline =
    preset === 'advice' && split === 'time' ? { cutAt: cutAt ?? undefined } : { countAll: true };
  const { model, fitModel, modelColumns, modelOrder, modelFromZero } = flags;
  const imported = { model, fitModel, modelColumns, modelOrder, modelFromZero };
  const data = await open(paths, { ...readOptionsIn(flags), ...timeline, ...imported });
  data.warnings.forEach(warn);
  const usual = presetSettings(preset, data.dataset, method);
  const testFile = flags.test && { split: usual.split, fold: usual.fold };
  return [data, applySettings(layer(usual), { ...testFile, model: data.models[0] })];
}
