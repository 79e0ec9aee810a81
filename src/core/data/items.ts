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

export function genresOf(dataset: Items): Genres | undefined {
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
