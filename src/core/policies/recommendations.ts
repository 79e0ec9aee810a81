import type { Slice } from '../data/slice';
import { findRow, itemCounts, rowCount } from '../data/sparse';
import { seenItems } from '../models/candidates';
import type { ImportedFactors, ImportedLists, ImportedOutput } from '../models/imported';
import type { Lists } from '../models/model';
import { topFactors } from '../models/topFactors';

/** A model's lists as they are served. `mu` and `sigma` are an import's own estimates, in the file's units. */
export interface Recommendations extends Lists {
  /** 1 for a user whom the model knows nothing about, and who gets the popular list. */
  fallback: Uint8Array;
  mu?: Float32Array;
  sigma?: Float32Array;
}

export const hasEvidence = (slice: Slice, user: number): boolean =>
  rowCount(slice.likes, user) + rowCount(slice.pairs, user) > 0;

/** Overwrites the list of each user who is not `served` with the popular one. */
export function withFallback(
  lists: Lists,
  popular: Lists,
  served: (user: number) => boolean,
): Recommendations {
  const { depth } = lists;
  const fallback = new Uint8Array(lists.item.length / depth).map((_, user) => Number(!served(user)));
  fallback.forEach((falls, user) => {
    if (!falls) return;
    lists.item.set(popular.item.subarray(user * depth, (user + 1) * depth), user * depth);
    lists.score.fill(0, user * depth, (user + 1) * depth);
  });
  return { ...lists, fallback };
}

/** Keeps, in order, the first `depth` entries of each list that pass `keep`. */
function keepEntries(
  lists: Omit<ImportedLists, 'kind'>,
  depth: number,
  keep: (user: number, item: number) => boolean,
) {
  const users = lists.item.length / lists.depth;
  const source = new Int32Array(users * depth).fill(-1);
  for (let user = 0; user < users; user++) {
    let count = 0;
    for (let at = user * lists.depth; at < (user + 1) * lists.depth && count < depth; at++) {
      if (lists.item[at] >= 0 && keep(user, lists.item[at])) source[user * depth + count++] = at;
    }
  }
  const column = (values: Float32Array) => Float32Array.from(source, (at) => (at < 0 ? 0 : values[at]));
  return {
    depth,
    item: source.map((at) => (at < 0 ? -1 : lists.item[at])),
    score: column(lists.score),
    ...(lists.mu && lists.sigma && { mu: column(lists.mu), sigma: column(lists.sigma) }),
  };
}

function rankFactors(factors: ImportedFactors, slice: Slice, depth: number): Lists {
  const bias = Float32Array.from(factors.hasItem, (has, item) =>
    has ? (factors.bias?.[item] ?? 0) : -Infinity,
  );
  const lists = topFactors({ ...factors, bias }, slice, depth);
  return keepEntries(lists, depth, (user) => factors.hasUser[user] === 1);
}

/** An import's best candidates: without seen items, and without items that have no training rating. */
export function importedLists(
  output: ImportedOutput,
  slice: Slice,
  depth: number,
): Omit<Recommendations, 'fallback'> {
  if (output.kind === 'factors') return rankFactors(output, slice, depth);
  const [counts, seen] = [itemCounts(slice.ratings), seenItems(slice)];
  return keepEntries(
    output,
    depth,
    (user, item) => slice.feedback === 'pairs' || (counts[item] > 0 && findRow(seen, user, item) < 0),
  );
}
