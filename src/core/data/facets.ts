import { bisectRight, extent, format, range, rollups, ticks } from 'd3';

/** A way to divide the users: each is in the bin `binOf[user]`, or in none at −1. */
export interface Facet {
  name: string;
  /** Bins along a number line, as opposed to categories. */
  ordered: boolean;
  labels: string[];
  binOf: Int8Array;
}

/** Bins that start at `starts`, each labelled by its start. */
function binned(
  name: string,
  values: (number | undefined)[],
  starts: number[],
  write: (start: number) => string,
): Facet {
  const binOf = Int8Array.from(values, (value) =>
    value === undefined ? -1 : Math.max(0, bisectRight(starts, value) - 1),
  );
  return { name, ordered: true, labels: starts.map(write), binOf };
}

/** For counts with a long tail: bins that widen as they go. */
export function countFacet(name: string, counts: number[]): Facet {
  const [least = 0, most = 0] = extent(counts);
  const ladder = [0, ...range(7).flatMap((power) => [1, 2, 3, 5, 7].map((lead) => lead * 10 ** power))];
  const rungs = ladder.slice(bisectRight(ladder, least) - 1, bisectRight(ladder, most));
  const starts = new Set(counts).size <= 12 ? [...new Set(counts)].sort((a, b) => a - b) : rungs;
  return binned(name, counts, starts, format('~s'));
}

export function numberFacet(
  name: string,
  values: (number | undefined)[],
  write: (start: number) => string = String,
): Facet {
  const present = [...new Set(values)].filter((value) => value !== undefined).sort((a, b) => a - b);
  if (present.length <= 12) return binned(name, values, present, write);
  const inner = ticks(present[0], present[present.length - 1], 12);
  const below = Number((2 * inner[0] - inner[1]).toPrecision(12));
  return binned(name, values, inner[0] > present[0] ? [below, ...inner] : inner, write);
}

const mostCategories = 24;

/** A user attribute as numbers or as categories; nothing for one such as a name, which hardly any two users share. */
export function attributeFacet({ name, values }: { name: string; values: string[] }): Facet | undefined {
  if (values.every((value) => Number.isFinite(Number(value)))) {
    return numberFacet(
      name,
      values.map((value) => (value ? Number(value) : undefined)),
    );
  }
  const groups = rollups(
    values.filter(Boolean),
    (group) => group.length,
    (value) => value,
  ).sort((a, b) => b[1] - a[1]);
  if (groups.length > Math.max(mostCategories, values.length / 2)) return undefined;
  const all = groups.map(([value]) => value);
  const labels = all.length > mostCategories ? [...all.slice(0, mostCategories - 1), '(the rest)'] : all;
  const bins = new Map(all.map((value, rank) => [value, Math.min(rank, mostCategories - 1)]));
  return { name, ordered: false, labels, binOf: Int8Array.from(values, (value) => bins.get(value) ?? -1) };
}

/** 1 for the users who are in a chosen bin of every facet that has one. */
export function selectUsers(users: number, facets: Facet[], chosen: Record<string, string[]>): Uint8Array {
  const selected = new Uint8Array(users).fill(1);
  for (const { name, labels, binOf } of facets) {
    if (!Object.hasOwn(chosen, name) || !chosen[name].length) continue;
    const wanted = labels.map((label) => chosen[name].includes(label));
    for (let user = 0; user < users; user++) if (!wanted[binOf[user]]) selected[user] = 0;
  }
  return selected;
}
