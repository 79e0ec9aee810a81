import { messageOf, Refusal } from '../core/refusal';
import { papersMethod } from './protocols/protocol';
import type { Settings, SettingsPatch } from './settings';
import { resolvedSettings, type Study } from './study';

/** The version of the settings file's format. */
const format = 2;

/** The file that the page exports and `--settings` reads. */
export const settingsFile = (study: Study, { b, rule }: Pick<Settings, 'b' | 'rule'>): string =>
  `${JSON.stringify({ format, ...resolvedSettings(study, b, rule) }, null, 2)}\n`;

export interface SettingsFile {
  /** Still unchecked. A file typed by hand may hold just a few, and no format. */
  settings: Record<string, unknown>;
  /** What its format means by the settings that it leaves out, if not today's defaults. */
  method?: SettingsPatch;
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
  const { format: version = format, ...settings } = parsed as Record<string, unknown>;
  if (version !== format && version !== 1) {
    throw new Refusal(
      `${name} has format ${JSON.stringify(version)}, and this Tangency reads formats 1 and ${format}.`,
    );
  }
  return { settings, method: version === 1 ? papersMethod : undefined };
}
