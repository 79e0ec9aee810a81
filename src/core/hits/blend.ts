import { hitsOf } from '../data/slice';
import { findRow, indices, itemCounts } from '../data/sparse';
import { byCount, seenItems } from '../models/candidates';
import { emptyLists, type Lists } from '../models/model';
import { hasEvidence } from '../policies/recommendations';
import type { Progress } from '../progress';
import { hitChances, type Valuation } from './hitModel';
import { poolSize, poolsOf } from './pool';
import { typicalUsers } from './sample';

/** Each user's pool by falling chance of a hit, which is its score. A user with no liked history has an empty list. */
export function rankByChance(valuation: Valuation, depth: number, progress: Progress): Lists {
  const { known } = valuation;
  const { users } = known.ratings;
  const [chancesOf, poolOf] = [hitChances(valuation), poolsOf(valuation, Math.max(poolSize, depth))];
  const lists = emptyLists(users, depth);
  for (const user of known.wanted ?? indices(users)) {
    progress(user / users);
    if (!hasEvidence(known, user)) continue;
    const pool = poolOf(user);
    const chances = chancesOf(user, pool);
    const order = [...pool.keys()].sort((a, b) => chances[b] - chances[a]);
    for (let rank = 0; rank < depth && rank < pool.length; rank++) {
      lists.item[user * depth + rank] = pool[order[rank]];
      lists.score[user * depth + rank] = chances[order[rank]];
    }
  }
  return lists;
}

/** The items that are valued for every typical user: those that are in most of their pools. */
const commonItems = 100;

/**
 * The average user's score for each item: its mean chance of a hit over the users for whom it is a candidate. It knows
 * all that the model of hits knows of trends, and nothing of anyone's taste. Other items follow by popularity.
 */
export function averageChances(valuation: Valuation): Float64Array {
  const { known } = valuation;
  const [users, seen] = [typicalUsers(known), seenItems(known)];
  const [chancesOf, poolOf] = [hitChances(valuation), poolsOf(valuation)];
  const pooled = new Int32Array(seen.items);
  for (const user of users) for (const item of poolOf(user)) pooled[item]++;
  const items = byCount(
    indices(seen.items).filter((item) => pooled[item] > 0),
    pooled,
  ).subarray(0, commonItems);

  const [totals, counts] = [new Float64Array(seen.items), new Int32Array(seen.items)];
  for (const user of users) {
    const candidates = items.filter((item) => findRow(seen, user, item) < 0);
    chancesOf(user, candidates).forEach((p, k) => {
      totals[candidates[k]] += p;
      counts[candidates[k]]++;
    });
  }
  const likes = itemCounts(hitsOf(known));
  return totals.map((total, item) => (counts[item] ? total / counts[item] : -1 / (1 + likes[item])));
}
