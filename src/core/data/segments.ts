import { ascending, bisectRight, descending, range, rollup, sum } from 'd3';
import type { Attribute } from './dataset';
import type { Facet } from './facets';
import { historyLength } from './history';
import type { Genres } from './items';
import type { Slice } from './slice';

/** One bin of one of `segmentFacets`, by name. */
export interface Segment {
  by: string;
  name: string;
}

/** What users are told apart by, besides the length of their history. */
export interface Traits {
  attributes: Attribute[];
  genres?: Genres;
}

export const byHistory = 'history';

/** Where each band of history starts. They are the same for all data, so that no later event can move them. */
export const historyStarts = [0, 1, 2, 5, 10, 20, 50, 100, 200];

/** A value is a segment of its own if it is among the commonest, and has this many users. */
const mostValues = 24;
const leastUsers = 20;
const others = '(the rest)';

export const historyLabels = historyStarts.map((start, k) => {
  const end = historyStarts[k + 1] - 1;
  return !start ? 'none' : start === end ? `${start}` : end ? `${start}–${end}` : `${start} or more`;
});

function historyFacet(known: Slice): Facet {
  const bandOf = (user: number) => bisectRight(historyStarts, historyLength(known, user)) - 1;
  return {
    name: byHistory,
    ordered: true,
    labels: historyLabels,
    binOf: Int8Array.from(range(known.ratings.users), bandOf),
  };
}

/** Nothing for values such as names or postcodes, which few users share. */
function categories(name: string, values: string[], sample: string[]): Facet | undefined {
  const counts = rollup(
    sample,
    (group) => group.length,
    (value) => value,
  );
  const common = [...counts]
    .filter(([value, count]) => count >= leastUsers && value !== others)
    .sort((a, b) => descending(a[1], b[1]) || ascending(a[0], b[0]))
    .slice(0, mostValues);
  if (counts.size < 2 || !common.length || sum(common, ([, count]) => count) < sample.length / 5)
    return undefined;
  const bins = new Map(common.map(([value], bin) => [value, bin]));
  const binOf = Int8Array.from(values, (value) => (value ? (bins.get(value) ?? bins.size) : -1));
  return { name, ordered: false, labels: [...bins.keys(), others], binOf };
}

/** Four bands with about as many users in each. */
function quarters(name: string, values: string[], sample: string[]): Facet {
  const sorted = sample.map(Number).sort(ascending);
  const edge = (share: number) => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
  const edges = [...new Set([0.25, 0.5, 0.75, 1].map((share) => edge(share)))]
    .filter((value) => value > sorted[0])
    .slice(0, 3);
  const whole = sorted.every(Number.isInteger);
  const labels = [
    `under ${edges[0]}`,
    ...edges.map((start, k) => {
      if (k === edges.length - 1) return `${start} or more`;
      return whole ? [...new Set([start, edges[k + 1] - 1])].join('–') : `${start} to under ${edges[k + 1]}`;
    }),
  ];
  const binOf = Int8Array.from(values, (value) => (isNumber(value) ? bisectRight(edges, Number(value)) : -1));
  return { name, ordered: true, labels, binOf };
}

const isNumber = (value: string) => value !== '' && Number.isFinite(Number(value));

function attributeFacet({ name, values }: Attribute, sample: string[]): Facet | undefined {
  const numeric = sample.every(isNumber) && new Set(sample).size > 12;
  return (numeric ? quarters : categories)(name, values, sample);
}

/** For each user, the genre with most of their likes; of several, the one that is least liked by all. */
function favourites({ likes }: Slice, { names, ofItem }: Genres): string[] {
  const totals = new Int32Array(names.length);
  for (const item of likes.item) for (const genre of ofItem[item]) totals[genre]++;
  return range(likes.users).map((user) => {
    const counts = new Map<number, number>();
    for (const item of likes.item.subarray(likes.offsets[user], likes.offsets[user + 1]))
      for (const genre of ofItem[item]) counts.set(genre, (counts.get(genre) ?? 0) + 1);
    const [first] = [...counts].sort(([a, m], [b, n]) => n - m || totals[a] - totals[b] || a - b);
    return first ? names[first[0]] : '';
  });
}

/**
 * The ways to divide users into segments, with each user placed by what is `known` of them: by history, by each
 * attribute and by favourite genre. Users who first appear in the test data have no say in which segments there are.
 */
export function segmentFacets(known: Slice, { attributes, genres }: Traits): Facet[] {
  const sampleOf = (values: string[]) => values.filter((value, user) => value && historyLength(known, user));
  const byGenre = genres && `favourite ${genres.noun}`;
  const favourite = genres && favourites(known, genres);
  const unlike = (name: string) => (name === byHistory || name === byGenre ? `${name} (attribute)` : name);
  return [
    historyFacet(known),
    ...attributes.map(({ name, values }) => attributeFacet({ name: unlike(name), values }, sampleOf(values))),
    favourite && categories(byGenre!, favourite, sampleOf(favourite)),
  ].filter((facet) => facet !== undefined);
}

/** Tells whether a user is in a segment. Nobody is in one that the facets lack. */
export function membership(facets: Facet[], { by, name }: Segment): (user: number) => boolean {
  const facet = facets.find((each) => each.name === by);
  const bin = facet?.labels.indexOf(name) ?? -1;
  return (user) => bin >= 0 && facet!.binOf[user] === bin;
}

/** The facets of some users alone, indexed as their scores are. */
export const facetsAmong = (facets: Facet[], users: Int32Array): Facet[] =>
  facets.map((facet) => ({ ...facet, binOf: Int8Array.from(users, (user) => facet.binOf[user]) }));
