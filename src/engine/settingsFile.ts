import { messageOf, Refusal } from '../core/refusal';
import type { Settings } from './settings';
import { resolvedSettings, type Study } from './study';

/** The version of the settings file's format. */
const format = 1;

/** The file that the page exports and `--settings` reads. */
export const settingsFile = (study: Study, { b, rule }: Pick<Settings, 'b' | 'rule'>): string =>
  `${JSON.stringify({ format, ...resolvedSettings(study, b, rule) }, null, 2)}\n`;

/** The settings in such a file, still unchecked. A file typed by hand may hold just a few, and no format. */
export function readSettingsFile(text: string, name: string): Record<string, unknown> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${name} is not JSON: ${messageOf(error)}`);
  }
  if (typeof parsed !== 'object' || !parsed || Array.isArray(parsed))
    throw new Refusal(`${name} must hold an object of settings.`);
  const { format: version = format, ...settings } = parsed as Record<string, unknown>;
  if (version !== format) {
    throw new Refusal(
      `${name} has format ${JSON.stringify(version)}, and this Tangency reads format ${format}.`,
    );
  }
  return settings;
}
