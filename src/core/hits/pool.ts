import { decayedCounts } from '../data/recency';
import { hitsOf, populationOf, type Slice } from '../data/slice';
import { topByScore } from '../models/candidates';
import { listOf, type ListedItems, type Lists } from '../models/model';

/** The candidates that are valued for each user. */
export const poolSize = 40;

/** What is popular in a slice: of all time or, on a timeline, at three half-lives. */
export const popularPools = (slice: Slice): Lists[] =>
  (slice.timeline ? [16, 64, 256] : [0]).map((halvings) =>
    topByScore(decayedCounts(hitsOf(populationOf(slice)), halvings), slice, 30),
  );

/** Gives a user's best candidates over some lists, by reciprocal rank Σ 1/(10 + rank) (Cormack, Clarke and Büttcher 2009). */
export function pooler(lists: ListedItems[], items: number, size = poolSize): (user: number) => number[] {
  const merit = new Float64Array(items);
  return (user) => {
    const listed: number[] = [];
    for (const list of lists) {
      const ranked = listOf(list, user, size);
      for (let rank = 0; rank < ranked.length; rank++) {
        if (!merit[ranked[rank]]) listed.push(ranked[rank]);
        merit[ranked[rank]] += 1 / (11 + rank);
      }
    }
    const pool = listed.sort((a, b) => merit[b] - merit[a] || a - b).slice(0, size);
    for (const item of listed) merit[item] = 0;
    return pool;
  };
}

/** The sources' lists, and what they were fitted to. */
export interface Ranked {
  sources: Lists[];
  known: Slice;
  /** Where `known` is a history that is passed in: all users' lists, against which its own are read. */
  population?: Ranked;
}

export const poolsOf = ({ sources, known }: Ranked, size = poolSize): ((user: number) => number[]) =>
  pooler([...sources, ...popularPools(known)], known.ratings.items, size);
