import { rankSums } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import {
  asOnes,
  filterRows,
  findRow,
  indices,
  itemsOf,
  rowCount,
  transpose,
  type Ratings,
} from '../data/sparse';
import { withArena } from './arena';
import { fillByPopularity, rankingOf } from './candidates';
import type { Model } from './model';

export interface ItemKnnSettings {
  neighbours: number;
  shrink: number;
}

/**
 * Item-based nearest neighbours. Items with nᵢ and nⱼ likes, c of them from the same users, have the shrunk cosine
 * c / (√(nᵢnⱼ) + shrink). An item scores the sum of its cosines with those of its nearest neighbours that the user
 * liked. Candidates that score 0 follow by popularity. Row i of the fit holds what a like of i adds to each item.
 */
export const itemKnn: Model<ItemKnnSettings, Ratings> = {
  label: 'ItemKNN',
  description: 'Recommends the items that are most often liked together with those that the user liked.',
  personal: true,
  accepts: itemFeedback,
  parameters: {
    neighbours: { label: 'Neighbours', default: 200, range: [1, 2000], whole: true },
    shrink: { label: 'Shrink', default: 10, range: [0, 1e4], grid: [100, 500, 3000] },
  },
  // It reads the same co-occurrences as EASE, which Blend has already.
  blended: false,

  fit: ({ likes }, { neighbours, shrink }, _rng, progress) =>
    withArena('ItemKNN', 'fewer neighbours', (arena) => {
      const { items } = likes;
      const fans = transpose(likes);
      // An item that nobody liked has only counts of 0, which any positive norm leaves at 0.
      const norms = new Float32Array(items).map((_, item) => Math.sqrt(rowCount(fans, item) || 1));
      const depth = Math.min(neighbours, items);
      const itself = { offsets: indices(items + 1), item: indices(items) };
      const request = { rows: items, columns: items, depth, excluded: itself };
      const nearest = rankSums(arena, request, fans, asOnes(likes), { norms, shrink, progress });
      const rows = {
        users: items,
        items,
        offsets: itself.offsets.map((item) => item * depth),
        item: nearest.item,
        value: nearest.score,
      };
      return transpose(filterRows(rows, (row) => nearest.item[row] >= 0));
    }),

  topK: (weights, slice, depth) =>
    withArena('ItemKNN', 'fewer neighbours', (arena) =>
      fillByPopularity(rankSums(arena, rankingOf(slice, depth), slice.likes, weights), slice),
    ),

  explainer: (weights, slice) => (user, item, add) => {
    for (const liked of itemsOf(slice.likes, user)) {
      const row = findRow(weights, liked, item);
      if (row >= 0) add(liked, weights.value[row]);
    }
  },
};
