import { format1Settings, migrateSettings } from '../../engine/settings/migration';
import { correctSettings, defaultSettings } from '../../engine/settings/settings';

/** Settings by their dotted names, such as `bpr.factors`. */
export const flatten = (settings: object): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(settings).flatMap(([name, value]) =>
      typeof value === 'object' && value && !Array.isArray(value)
        ? Object.entries(value).map(([inner, leaf]) => [`${name}.${inner}`, leaf])
        : [[name, value]],
    ),
  );

/** The settings that a link, a project or the browser's storage means by `fields`, which have dotted names. */
export function readSettings(format: number, fields: Record<string, unknown>) {
  const patch: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(fields)) {
    const [outer, inner] = name.split('.');
    patch[outer] = inner ? { ...(patch[outer] as object), [inner]: value } : value;
  }
  const { migrated, changed } = migrateSettings(format, patch);
  return { ...correctSettings(format === 1 ? format1Settings : defaultSettings, migrated), changed };
}
