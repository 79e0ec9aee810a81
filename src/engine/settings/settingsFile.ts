import { builtInModels, type BuiltInModel } from '../../core/models/builtIn';
import { messageOf, Refusal } from '../../core/refusal';
import { countsRepeats, cutOf, goalsOf, likedThreshold } from '../data/timeline';
import { importId, isImport, labelOf, listOn } from '../models/listIds';
import { parametersOf, searchedParameters } from '../models/parameters';
import { papersMethod } from '../protocols/protocol';
import { followsPaper, type Choice, type Study } from '../study';
import { migrateSettings, readsFormat, settingsFormat } from './migration';
import { defaultSettings, type Settings, type SettingsPatch } from './settings';
import type { ListId } from './settingsSchema';

/** The file that the page exports and `--settings` reads. What is automatic stays so. */
export function settingsFile(study: Study, choice: Choice): string {
  const resolved = resolvedSettings(study, choice);
  const automatic = (['cutAt', 'goal', 'repeats', 'liked', 'model', 'baseline', 'longOnly'] as const).flatMap(
    (name) => (study.settings[name] === defaultSettings[name] ? [[name, defaultSettings[name]]] : []),
  );
  return `${JSON.stringify({ format: settingsFormat, ...resolved, ...Object.fromEntries(automatic) }, null, 2)}\n`;
}

export interface SettingsFile {
  /** Still unchecked. A file typed by hand may hold just a few, and no format. */
  settings: Record<string, unknown>;
  /** What its format means by the settings that it leaves out, if not today's defaults. */
  method?: SettingsPatch;
  /** It names a method that has since been replaced. */
  changed?: boolean;
}

export function readSettingsFile(text: string, name: string): SettingsFile {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${name} is not JSON: ${messageOf(error)}`);
  }
  if (typeof parsed !== 'object' || !parsed || Array.isArray(parsed))
    throw new Refusal(`${name} must hold an object of settings.`);
  const { format: named, ...stored } = parsed as Record<string, unknown>;
  const format = named ?? (stored.estimator === 'light' || stored.preset === 'none' ? 2 : settingsFormat);
  if (!readsFormat(format))
    throw new Refusal(
      `${name} has format ${JSON.stringify(format)}, and this Tangency reads up to format ${settingsFormat}.`,
    );
  const { migrated: settings, changed } = migrateSettings(format as number, stored);
  return { settings, changed, method: format === 1 ? papersMethod : undefined };
}

/** The settings with their defaults filled in, as results echo them. An import goes by its present name, and what validation data chooses stays null. */
export function resolvedSettings(study: Study, { b, rule }: Choice): Settings {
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
    baseline: study.settings.baseline || followsPaper(study) ? named(listOn(study, 'popular')) : null,
    repeats: countsRepeats(study),
    liked: likedThreshold(study),
    longOnly: study.settings.longOnly ?? !followsPaper(study),
    b,
    rule,
  };
}
