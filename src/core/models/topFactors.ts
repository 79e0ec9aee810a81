import { rankProducts } from '../../kernels';
import type { Slice } from '../data/slice';
import { withArena } from './arena';
import { candidateItems, rankingOf } from './candidates';
import type { Factors, ItemScorer, Lists } from './model';

/** Each user's best candidates under a factor model. An item whose bias is −∞ is in no list. */
export function topFactors(factors: Factors, slice: Slice, depth: number): Lists {
  const bias = new Float32Array(slice.ratings.items).fill(-Infinity);
  for (const item of candidateItems(slice)) bias[item] = factors.bias?.[item] ?? 0;
  return withArena('Ranking', 'fewer factors', (arena) =>
    rankProducts(arena, rankingOf(slice, depth), { ...factors, bias }),
  );
}

export const factorScorer =
  ({ size, user: p, item: q, bias }: Factors): ItemScorer =>
  (user, scores) => {
    for (let item = 0; item < scores.length; item++) {
      let score = bias ? bias[item] : 0;
      for (let k = 0; k < size; k++) score += p[user * size + k] * q[item * size + k];
      scores[item] = score;
    }
  };
