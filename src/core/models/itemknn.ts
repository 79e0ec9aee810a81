import { rankRows, roundUp } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import { filterRows, rowCount, transpose, type Ratings } from '../data/sparse';
import { withArena } from './arena';
import { fillByPopularity, indices, seenItems } from './candidates';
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
      const norm = new Float32Array(roundUp(items, 4)).fill(1);
      for (let item = 0; item < items; item++) norm[item] = Math.sqrt(rowCount(fans, item) || 1);
      const [users, offsets, columns, norms] = [fans.item, likes.offsets, likes.item, norm].map((array) =>
        arena.put(array),
      );

      const depth = Math.min(neighbours, items);
      const itself = { offsets: indices(items + 1), item: indices(items) };
      const nearest = rankRows(
        arena,
        { rows: items, columns: items, depth, excluded: itself },
        {
          batch: 1,
          floor: 0,
          score(item, _count, { at, width }) {
            arena.floats(at, width).fill(0);
            arena.kernels.countTogether(
              at,
              users + 4 * fans.offsets[item],
              rowCount(fans, item),
              offsets,
              offsets + 4,
              columns,
            );
            arena.kernels.shrunkCosines(at, norm.length, norm[item], norms, shrink);
            if ((items - 1 - item) % 256 === 0) progress((item + 1) / items);
          },
        },
      );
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
    withArena('ItemKNN', 'fewer neighbours', (arena) => {
      const { likes } = slice;
      const [liked, offsets, columns, values] = [
        likes.item,
        weights.offsets,
        weights.item,
        weights.value,
      ].map((array) => arena.put(array));
      const request = { rows: likes.users, columns: likes.items, depth, excluded: seenItems(slice) };
      const lists = rankRows(arena, request, {
        batch: 1,
        floor: 0,
        score(user, _count, { at, width }) {
          arena.floats(at, width).fill(0);
          arena.kernels.addWeightedRows(
            at,
            liked + 4 * likes.offsets[user],
            rowCount(likes, user),
            offsets,
            columns,
            values,
          );
        },
      });
      return fillByPopularity(lists, slice);
    }),
};
