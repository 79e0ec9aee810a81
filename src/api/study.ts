import { resolveConstraints } from '../core/plan/constraints';
import { Refusal } from '../core/refusal';
import { methodChanged } from '../engine/settings/migration';
import { applySettings, defaultSettings, presetSettings } from '../engine/settings/settings';
import { readSettingsFile, type SettingsFile } from '../engine/settings/settingsFile';
import type { Study } from '../engine/study';
import type { ReportRequest } from '../reports/section';
import type { Data } from './open';
import type { Settings } from './tangency.d';

/** A dataset with all that is asked of it. */
export function studyOf(
  { dataset, imports, models }: Data,
  given: Settings,
): { study: Study; request: ReportRequest; warnings: string[] } {
  const file: SettingsFile = given.format
    ? readSettingsFile(JSON.stringify(given), 'The object of settings')
    : { settings: given };
  const { preset } = applySettings(defaultSettings, file.settings);
  const usual = applySettings(presetSettings(preset, dataset, file.method), { model: models[0] });
  const settings = applySettings(usual, file.settings);
  if (settings.repeats && settings.split !== 'time')
    throw new Refusal('Repeats count only on a timeline. Add --split time.');
  // Before any work, so that a slip in a rule is refused at once.
  resolveConstraints(dataset, settings.constraints, settings.n);
  return {
    study: { dataset, imports, settings },
    request: { b: settings.b, rule: settings.rule, more: models },
    warnings: file.changed ? [methodChanged] : [],
  };
}
