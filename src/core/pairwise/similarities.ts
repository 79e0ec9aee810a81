import { max, sum } from 'd3';
import { transpose, type Ratings } from '../data/sparse';
import type { Comparisons } from './comparisons';
import { pairTable, type AddScore } from './pairTable';

/** A user's similarity to every user; 0 where they share nothing. The next call overwrites the result. */
export type Similarities = (user: number) => Float64Array;

type Term = (own: number, theirs: number) => number;

/** For every other user, the sum of `term` over the columns that both have. */
function sumOverShared(table: Ratings, byColumn: Ratings, term: Term): Similarities {
  const sums = new Float64Array(table.users);
  return (user) => {
    sums.fill(0);
    for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
      const column = table.item[row];
      for (let at = byColumn.offsets[column]; at < byColumn.offsets[column + 1]; at++) {
        sums[byColumn.item[at]] += term(table.value[row], byColumn.value[at]);
      }
    }
    return sums;
  };
}

/** Σab / √(Σa²·Σb²) over the columns where `counts` holds. */
function sharedCosine(table: Ratings, counts: (own: number, theirs: number) => boolean): Similarities {
  const byColumn = transpose(table);
  const terms: Term[] = [
    (a, b) => a * b,
    (a, b) => (counts(a, b) ? a * a : 0),
    (a, b) => (counts(a, b) ? b * b : 0),
  ];
  const sums = terms.map((term) => sumOverShared(table, byColumn, term));
  return (user) => {
    const [product, own, theirs] = sums.map((sumFor) => sumFor(user));
    for (let other = 0; other < product.length; other++) {
      if (product[other]) product[other] /= Math.sqrt(own[other] * theirs[other]);
    }
    return product;
  };
}

/** Pearson's correlation over the items that both rated, of ratings that are centred on each user's mean. */
export const pearson = (centred: Ratings): Similarities => sharedCosine(centred, () => true);

/**
 * Goodman and Kruskal's γ = (C − D)/(C + D), where two users agree on C pairs and disagree on D. With scores of
 * ±1 and ties left out, that is their cosine.
 */
export const gamma = (signed: Ratings): Similarities =>
  sharedCosine(signed, (own, theirs) => own * theirs !== 0);

/** For each item that a user compared, the items that it beats directly or through others. Pairs on a cycle are dropped. */
function closedPreferences(comparisons: Comparisons, user: number): Map<number, Set<number>> {
  const beats = new Map<number, number[]>();
  comparisons.each(user, (_, first, second, outcome) => {
    for (const item of [first, second]) if (!beats.has(item)) beats.set(item, []);
    if (outcome === 1) beats.get(first)!.push(second);
    if (outcome === 0) beats.get(second)!.push(first);
  });
  const reach = new Map<number, Set<number>>();
  for (const [item, beaten] of beats) {
    const reached = new Set(beaten);
    for (const next of reached) for (const further of beats.get(next)!) reached.add(further);
    reach.set(item, reached);
  }
  return new Map(
    Array.from(reach, ([item, reached]) => [
      item,
      new Set([...reached].filter((worse) => !reach.get(worse)!.has(item))),
    ]),
  );
}

/** Each preference w > v with its weight in the user's EDRC: 1/R(v), over Σ|W(v)|/R(v). */
function addWeighted(closed: Map<number, Set<number>>, add: AddScore): void {
  // In a closed order an item beats more than anything that it beats, so this puts winners first.
  const order = [...closed].sort(([, a], [, b]) => b.size - a.size);
  const ranks = new Map<number, number>();
  for (const [item] of order) {
    ranks.set(item, 1 + (max(order, ([rival, beaten]) => (beaten.has(item) ? ranks.get(rival) : 0)) ?? 0));
  }
  const total = sum(order, ([item, beaten]) => {
    const rank = ranks.get(item)!;
    return rank > 1 ? (order.length - 1 - beaten.size) / rank : 0;
  });
  for (const [item, beaten] of order)
    for (const worse of beaten) add(item, worse, 1 / ranks.get(worse)! / total);
}

/** Every user's preferences, with those that follow from them, weighted for `edrc`. */
export const edrcWeights = (comparisons: Comparisons): Ratings =>
  pairTable(comparisons, (user, add) => addWeighted(closedPreferences(comparisons, user), add)).scores;

/**
 * Expected discounted rank correlation, reconstructed: 2·[Σ C(v)/R(v)] / [Σ |W(v)|/R(v)] − 1 over R(v) > 1.
 * R(v) is 1 + the largest R among the items that beat v, and W(v) holds the other items not known to be worse.
 * C(v) counts each of W(v) as 1 if both users order it alike against v, 0 if oppositely, and ½ if either is silent.
 * Silence therefore adds nothing, and what is left is a weighted sum of agreements less disagreements.
 */
export const edrc = (weights: Ratings): Similarities =>
  sumOverShared(weights, transpose(weights), (own, theirs) => own * Math.sign(theirs));
