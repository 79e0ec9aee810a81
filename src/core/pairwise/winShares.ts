import { rowCount, type Pairs } from '../data/sparse';

/**
 * Popularity among comparisons: the sum over users of the share of their comparisons that an item won, a tie being
 * half a win. Every user has one vote to share out. A plain win rate would put an item that won its only match first.
 */
export function winShares(pairs: Pairs): Float32Array {
  const shares = new Float64Array(pairs.items);
  for (let user = 0; user < pairs.users; user++) {
    for (let row = pairs.offsets[user]; row < pairs.offsets[user + 1]; row++) {
      shares[pairs.item[row]] += pairs.value[row] / rowCount(pairs, user);
      shares[pairs.other[row]] += (1 - pairs.value[row]) / rowCount(pairs, user);
    }
  }
  return Float32Array.from(shares);
}
