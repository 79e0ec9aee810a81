import { range } from 'd3';
import { hitChances, type Valuation } from '../hits/hitModel';
import { listOf, type ListedItems } from '../models/model';
import { hasEvidence } from '../policies/recommendations';
import { topLists, type TopLists } from '../policies/topLists';
import type { Side } from '../portfolio/switch';
import type { Progress } from '../progress';
import type { Limits } from './constraints';
import { handoversOf, type Candidate, type Handover } from './tracking';

/** The cautious end of b, where everyone gets the popular list. No handover lies so high, as no hit is certain. */
export const popularStop = 1e9;

/** Every user's candidates and handovers, from which their list at any b follows at once. */
export interface Mixes {
  n: number;
  /** In rows of 2n: the popular list in its order, then the other personalized items, then −1. */
  item: Int32Array;
  p: Float32Array;
  /** 1 for a popular item, 2 for a personalized one, and 3 for one that is both. */
  side: Uint8Array;
  /** User u's handovers, by falling b, are offsets[u] … offsets[u + 1] − 1. */
  offsets: Int32Array;
  b: Float64Array;
  from: Uint8Array;
  to: Uint8Array;
}

/** A user with no liked history has no personalized items, and so gets the popular list at every b. */
export function solveMixes(
  valuation: Valuation,
  lists: Record<Side, ListedItems>,
  n: number,
  limits: Limits | undefined,
  progress: Progress,
): Mixes {
  const { known } = valuation;
  const { users } = known.ratings;
  const chancesOf = hitChances(valuation);
  const item = new Int32Array(users * 2 * n).fill(-1);
  const [p, side] = [new Float32Array(item.length), new Uint8Array(item.length)];
  const [offsets, handovers] = [new Int32Array(users + 1), [] as Handover[]];

  for (let user = 0; user < users; user++) {
    progress(user / users);
    const popular = listOf(lists.popular, user, n);
    const personalized = listOf(lists.personalized, user, hasEvidence(known, user) ? popular.length : 0);
    const items = [...new Set([...popular, ...personalized])];
    const start = user * 2 * n;
    item.set(items, start);
    items.forEach(
      (each, k) => (side[start + k] = Number(k < popular.length) + 2 * Number(personalized.includes(each))),
    );
    if (personalized.length) {
      p.set(chancesOf(user, items), start);
      handovers.push(...handoversOf(candidatesOf({ n, item, p, side }, user), limits));
    }
    offsets[user + 1] = handovers.length;
  }
  return {
    n,
    item,
    p,
    side,
    offsets,
    b: Float64Array.from(handovers, ({ b }) => b),
    from: Uint8Array.from(handovers, ({ from }) => from),
    to: Uint8Array.from(handovers, ({ to }) => to),
  };
}

export function candidatesOf(
  { n, item, p, side }: Pick<Mixes, 'n' | 'item' | 'p' | 'side'>,
  user: number,
): Candidate[] {
  const candidates = [];
  for (let at = user * 2 * n; at < (user + 1) * 2 * n && item[at] >= 0; at++)
    candidates.push({ item: item[at], p: p[at], popular: side[at] !== 2, personalized: side[at] >= 2 });
  return candidates;
}

/** One user's part of `Mixes`. */
export interface Mix {
  candidates: Candidate[];
  handovers: Handover[];
}

export const mixOf = (mixes: Mixes, user: number): Mix => ({
  candidates: candidatesOf(mixes, user),
  handovers: range(mixes.offsets[user], mixes.offsets[user + 1]).map((at) => ({
    b: mixes.b[at],
    from: mixes.from[at],
    to: mixes.to[at],
  })),
});

/** A place of the served list: who holds it, and the popular item that an own item stands in place of. */
export interface Place {
  holder: Candidate;
  replaced?: Candidate;
}

/** Who holds each of the popular list's places at b. A popular item that is served always holds its own. */
export function placesAt({ candidates, handovers }: Mix, b: number): Place[] {
  const popular = candidates.filter((each) => each.popular);
  const holders = [...popular.keys()];
  for (const { b: below, from, to } of handovers) {
    if (below <= b) break;
    const place = holders.indexOf(from);
    const home = to < popular.length ? to : place;
    holders[place] = holders[home];
    holders[home] = to;
  }
  return holders.map((at, place) => ({
    holder: candidates[at],
    replaced: at === place ? undefined : popular[place],
  }));
}

/** The served list: by falling chance of a hit or, with no item of its own, the popular list in its order. */
export function servedAt(mix: Mix, b: number): Place[] {
  const places = placesAt(mix, b);
  return places.some(({ replaced }) => replaced)
    ? places.sort((one, other) => other.holder.p - one.holder.p)
    : places;
}

export const servedLists = (mixes: Mixes, b: number): TopLists =>
  topLists(mixes.offsets.length - 1, mixes.n, (user) =>
    servedAt(mixOf(mixes, user), b).map(({ holder }) => holder.item),
  );

/** A b in words. */
export const formatB = (b: number): string => (b === popularStop ? 'Popular' : String(b));

export const ownCount = (places: Place[]): number => places.filter(({ replaced }) => replaced).length;
