import { correctSettings, defaultSettings, format1Settings } from '../engine/settings';

/** The version of links, and of the settings that the browser stores. */
export const settingsFormat = 2;

/** What each version means by a setting that it leaves out. */
const bases = new Map([
  [1, format1Settings],
  [settingsFormat, defaultSettings],
]);

export const readsFormat = (format: number): boolean => bases.has(format);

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
  return correctSettings(bases.get(format) ?? defaultSettings, patch);
}
