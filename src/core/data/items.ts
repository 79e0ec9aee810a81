import type { Dataset } from './dataset';

type Items = Pick<Dataset, 'itemAttributes'>;

const valuesOf = ({ itemAttributes }: Items, name: string) =>
  itemAttributes?.find((attribute) => attribute.name === name)?.values;

/** The items' genres or, in a shop, their categories. */
export interface Genres {
  noun: 'genre' | 'category';
  /** In alphabetical order. */
  names: string[];
  /** For each item, indices into `names`. */
  ofItem: number[][];
}

const found = new WeakMap<object, Genres | undefined>();

export function genresOf(dataset: Items): Genres | undefined {
  const { itemAttributes = [] } = dataset;
  if (!found.has(itemAttributes)) found.set(itemAttributes, readGenres(dataset));
  return found.get(itemAttributes);
}

function readGenres(dataset: Items): Genres | undefined {
  const genres = valuesOf(dataset, 'genres');
  const lists = (
    genres?.map((text) => text.split('|')) ?? valuesOf(dataset, 'category')?.map((text) => [text])
  )?.map((list) => list.filter(Boolean));
  const names = [...new Set(lists?.flat())].sort();
  if (!lists || !names.length) return undefined;
  const index = new Map(names.map((name, position) => [name, position]));
  return {
    noun: genres ? 'genre' : 'category',
    names,
    ofItem: lists.map((list) => list.map((name) => index.get(name)!)),
  };
}

/** Each item's price, if any is known. */
export function pricesOf(dataset: Items): (number | undefined)[] | undefined {
  const prices = valuesOf(dataset, 'price')?.map((text) =>
    text && Number.isFinite(Number(text)) ? Number(text) : undefined,
  );
  return prices?.some((price) => price !== undefined) ? prices : undefined;
}

/** Each genre's share of some items. An item divides equally among its genres, and one with none is left out. */
export function genreMix({ ofItem }: Genres, items: Iterable<number>): Map<number, number> {
  const mix = new Map<number, number>();
  let count = 0;
  for (const item of items) {
    const own = ofItem[item];
    if (own.length) count++;
    for (const genre of own) mix.set(genre, (mix.get(genre) ?? 0) + 1 / own.length);
  }
  for (const [genre, weight] of mix) mix.set(genre, weight / count);
  return mix;
}

/** Such as "Crime, Drama"; empty for an item with none. */
export const genreNames = (genres: Genres | undefined, item: number): string =>
  genres?.ofItem[item].map((genre) => genres.names[genre]).join(', ') ?? '';
