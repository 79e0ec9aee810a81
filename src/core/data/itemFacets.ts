import { bisectRight, format, max, quantileSorted, range, sum } from 'd3';
import type { Dataset } from './dataset';
import { eventsOf } from './events';
import { genresOf, pricesOf, type Genres } from './items';

/** A way to divide the items. An item can be in several bins, or in none. */
export interface ItemFacet extends Pick<Genres, 'names' | 'ofItem'> {
  name: string;
  /** Its bins have an order of their own. */
  ordered: boolean;
}

/** Each bin's share of a count, such as likes. An item divides equally among its bins. */
export function sharesBy(
  { names, ofItem }: Pick<ItemFacet, 'names' | 'ofItem'>,
  counts: Int32Array,
): number[] {
  const totals = names.map(() => 0);
  counts.forEach((count, item) => {
    for (const bin of ofItem[item]) totals[bin] += count / ofItem[item].length;
  });
  const total = sum(totals) || 1;
  return totals.map((part) => part / total);
}

const mostBins = 20;

/** The most liked genres or categories, and the rest as one. */
function namedFacet(genres: Genres, likes: Int32Array): ItemFacet {
  const name = genres.noun === 'genre' ? 'Genre' : 'Category';
  if (genres.names.length <= mostBins) return { ...genres, name, ordered: false };
  const shares = sharesBy(genres, likes);
  const kept = [...shares.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, mostBins - 1);
  const places = new Map(kept.map((genre, place) => [genre, place]));
  return {
    name,
    ordered: false,
    names: [...kept.map((genre) => genres.names[genre]), '(the rest)'],
    ofItem: genres.ofItem.map((own) => own.map((genre) => places.get(genre) ?? kept.length)),
  };
}

/** Bins between rising `cuts`, without the empty ones. */
function bandFacet(
  name: string,
  values: (number | undefined)[],
  cuts: number[],
  write: (cut: number) => string,
) {
  const bands = values.map((value) => (value === undefined ? -1 : bisectRight(cuts, value)));
  const used = [...new Set(bands)].filter((band) => band >= 0).sort((a, b) => a - b);
  const label = (band: number) =>
    band === 0
      ? `under ${write(cuts[0])}`
      : band === cuts.length
        ? `${write(cuts[band - 1])} or more`
        : `${write(cuts[band - 1])} to ${write(cuts[band])}`;
  const ofItem = bands.map((band) => (band < 0 ? [] : [used.indexOf(band)]));
  return { name, ordered: true, names: used.map(label), ofItem };
}

function priceFacet(prices: (number | undefined)[]): ItemFacet {
  const sorted = prices.filter((price) => price !== undefined).sort((a, b) => a - b);
  const fifths = range(1, 5).map((fifth) => Number((quantileSorted(sorted, fifth / 5) ?? 0).toPrecision(2)));
  return bandFacet('Price', prices, [...new Set(fifths)], format(',~f'));
}

const ageCuts = new Map([
  [7, 'a week'],
  [30, 'a month'],
  [91, '3 months'],
  [365, 'a year'],
  [1096, '3 years'],
  [3652, '10 years'],
]);

/** In days, from each item's first event to `cut` or, without one, to the end of the data. */
function agesOf(dataset: Dataset, cut: number): number[] | undefined {
  const { offsets, time } = eventsOf(dataset);
  if (!time || dataset.scale.feedback === 'pairs') return undefined;
  const first = new Float64Array(dataset.itemIds.length).fill(Infinity);
  dataset.ratings.item.forEach((item, row) => (first[item] = Math.min(first[item], time[offsets[row]])));
  const now = Number.isFinite(cut) ? cut : max(time)!;
  return Array.from(first, (at) => (now - at) / 86_400);
}

/** The four longest bands that the data reaches, and all that is younger. */
function ageFacet(ages: (number | undefined)[]): ItemFacet {
  const oldest = max(ages, (age) => age) ?? 0;
  const cuts = [...ageCuts.keys()].filter((days) => days < oldest).slice(-4);
  return bandFacet('Age', ages, cuts, (days) => ageCuts.get(days)!);
}

/** The head is the fewest items that hold half of the likes, with any that are liked as often. */
function headFacet(likes: Int32Array): ItemFacet {
  let left = sum(likes) / 2;
  const least = likes.toSorted().findLast((count) => (left -= count) <= 0) || 1;
  const ofItem = Array.from(likes, (count) => [Number(count < least)]);
  return { name: 'Head or tail', ordered: true, names: ['Head', 'Tail'], ofItem };
}

/** The ways to divide `candidates` that a dataset allows. */
export function itemFacets(
  dataset: Dataset,
  candidates: Int32Array,
  likes: Int32Array,
  cut: number,
): ItemFacet[] {
  const isCandidate = new Set(candidates);
  const ofCandidates = (values: (number | undefined)[]) =>
    values.map((value, item) => (isCandidate.has(item) ? value : undefined));
  const named = ['genres', 'category'].flatMap(
    (wanted) =>
      genresOf({ itemAttributes: dataset.itemAttributes?.filter(({ name }) => name === wanted) }) ?? [],
  );
  const [prices, ages] = [pricesOf(dataset), agesOf(dataset, cut)];
  return [
    ...named.map((genres) => namedFacet(genres, likes)),
    headFacet(likes),
    prices && priceFacet(ofCandidates(prices)),
    ages && ageFacet(ofCandidates(ages)),
  ].filter((facet): facet is ItemFacet => (facet?.names.length ?? 0) > 1);
}

/** The items that are in a chosen bin of every facet that has one. */
export function selectItems(
  items: Int32Array,
  facets: ItemFacet[],
  chosen: Record<string, string[]>,
): Int32Array {
  return facets.reduce((left, { name, names, ofItem }) => {
    const wanted = names.map((bin) => Object.hasOwn(chosen, name) && chosen[name].includes(bin));
    return wanted.includes(true) ? left.filter((item) => ofItem[item].some((bin) => wanted[bin])) : left;
  }, items);
}
