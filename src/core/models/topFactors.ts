import { rankProducts } from '../../kernels';
import type { Slice } from '../data/slice';
import { withArena } from './arena';
import { candidateItems, seenItems } from './candidates';
import type { Factors, Lists } from './model';

/** Each user's best candidates under a factor model. An item whose bias is −∞ is in no list. */
export function topFactors(factors: Factors, slice: Slice, depth: number): Lists {
  const { users, items } = slice.ratings;
  const bias = new Float32Array(items).fill(-Infinity);
  for (const item of candidateItems(slice)) bias[item] = factors.bias?.[item] ?? 0;
  return withArena('Ranking', 'fewer factors', (arena) =>
    rankProducts(
      arena,
      { rows: users, columns: items, depth, excluded: seenItems(slice) },
      { ...factors, bias },
    ),
  );
}
