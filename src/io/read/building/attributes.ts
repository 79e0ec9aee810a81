import type { Attribute } from '../../../core/data/dataset';
import { isBlank, numberReader } from '../tables/numbers';

/** Values by the attribute's name, then by id. */
export type AttributeMaps = Map<string, Map<string, string>>;

/** What files say about ids. Ids that the dataset lacks are passed over. */
export interface Labels {
  titles: Map<string, string>;
  /** Of users. */
  attributes: AttributeMaps;
  itemAttributes: AttributeMaps;
}

export const noLabels = (): Labels => ({
  titles: new Map(),
  attributes: new Map(),
  itemAttributes: new Map(),
});

export function valuesNamed(maps: AttributeMaps, name: string): Map<string, string> {
  if (!maps.has(name)) maps.set(name, new Map());
  return maps.get(name)!;
}

/** "None" is an occupation in MovieLens. */
export const isKnownAttribute = (value: string): boolean => !isBlank(value) || /^none$/i.test(value);

export function setAttributes(
  maps: AttributeMaps,
  id: string,
  values: Record<string, string | undefined>,
): void {
  for (const [name, value = ''] of Object.entries(values)) {
    const byId = valuesNamed(maps, name);
    if (isKnownAttribute(value)) byId.set(id, value);
  }
}

export const attributesOf = (ids: string[], maps?: AttributeMaps): Attribute[] =>
  [...(maps ?? [])]
    .map(([name, byId]) => ({ name, values: ids.map((id) => byId.get(id) ?? '') }))
    .filter(({ values }) => values.some(Boolean));

/** "Action, Drama", "['Action', 'Drama']" and a list of records with names all give "Action|Drama". */
export function genreList(text: string): string {
  const records = [...text.matchAll(/['"]name['"]: *(['"])(.*?)\1/g)].map((match) => match[2]);
  return (records.length ? records : text.replace(/^\[|\]$/g, '').split(/[|,;]/))
    .map((genre) => genre.trim().replace(/^(['"])(.*)\1$/, '$2'))
    .filter((genre) => !isBlank(genre) && !/^(unknown|\(no genres listed\))$/i.test(genre))
    .join('|');
}

/** Writes the prices of a column that begins with `cells` as plain numbers. One that cannot be read is unknown. */
export function priceReader(cells: string[]): (text: string) => string {
  const bare = (text: string) => text.replace(/\p{Sc}|\b[A-Z]{3}\b/gu, '').trim();
  const number = numberReader(cells.map(bare));
  const read = (text: string) => {
    try {
      return String(number(bare(text)) ?? '');
    } catch {
      return '';
    }
  };
  // Most rows have one of the prices of the first.
  const known = new Map(cells.map((text) => [text, read(text)]));
  return (text) => known.get(text) ?? read(text);
}

/**
 * Fills `values` from a column beside the rows. Where an id's rows disagree, the earliest holds, and then the
 * least, so neither later events nor the order of the rows change it.
 */
export function firstValues(values: Map<string, string>, clean = (text: string) => text) {
  const firsts = new Map<string, { time: number; text: string }>();
  const last = { id: '', text: '', time: Infinity };
  return (id: string, text: string, time = -Infinity): void => {
    // The lines of an order say the same of its user.
    if (id === last.id && text === last.text && time >= last.time) return;
    last.id = id;
    last.text = text;
    last.time = time;
    const first = firsts.get(id);
    if (first && (time > first.time || (time === first.time && text >= first.text))) return;
    const value = isKnownAttribute(text) && clean(text);
    if (!value) return;
    // A substring would keep the whole chunk of the file that it was cut from in memory.
    const [ownId, ownText, ownValue] = structuredClone([id, text, value]);
    firsts.set(ownId, { time, text: ownText });
    values.set(ownId, ownValue);
  };
}
