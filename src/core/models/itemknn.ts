import { rankSums } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import {
  asOnes,
  filterRows,
  findRow,
  indices,
  itemsOf,
  rowCount,
  transpose,
  type Pattern,
  type Ratings,
} from '../data/sparse';
import type { Progress } from '../progress';
import { withArena } from './arena';
import { fillByPopularity, rankingOf } from './candidates';
import type { Lists, Model } from './model';

export interface ItemKnnSettings {
  neighbours: number;
  shrink: number;
}

/** Row i holds what a like of item i adds to each item that has it among its nearest neighbours. */
export const fitNeighbours = (
  likes: Ratings,
  { neighbours, shrink }: ItemKnnSettings,
  progress: Progress,
): Ratings =>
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
  });

/** Ranks the slice's candidates by what the items of `history` add to them. */
export const rankByNeighbours = (weights: Ratings, history: Pattern, slice: Slice, depth: number): Lists =>
  withArena('ItemKNN', 'fewer neighbours', (arena) =>
    fillByPopularity(rankSums(arena, rankingOf(slice, depth), history, weights), slice),
  );

/**
 * Item-based nearest neighbours. Items with nᵢ and nⱼ likes, c of them from the same users, have the shrunk cosine
 * c / (√(nᵢnⱼ) + shrink). An item scores the sum of its cosines with those of its nearest neighbours that the user
 * liked. Candidates that score 0 follow by popularity.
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
  fit: ({ likes }, settings, _rng, progress) => fitNeighbours(likes, settings, progress),
  topK: (weights, slice, depth) => rankByNeighbours(weights, slice.likes, slice, depth),
  explainer: (weights, slice) => (user, item, add) => {
    for (const liked of itemsOf(slice.likes, user)) {
      const row = findRow(weights, liked, item);
      if (row >= 0) add(liked, weights.value[row]);
    }
  },
};
