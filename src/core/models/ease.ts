import { invert, rankRows, roundUp, type Arena, type Matrix } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import { filterRows, itemCounts, rowCount, transpose, type Ratings } from '../data/sparse';
import { within } from '../progress';
import { Refusal } from '../refusal';
import { withArena } from './arena';
import { byCount, fillByPopularity, indices, seenItems } from './candidates';
import type { Model } from './model';

export interface EaseSettings {
  regularisation: number;
  maxItems: number;
}

export interface EaseFit {
  /** The items in the model, by rising index. */
  items: Int32Array;
  /** The lower triangle of P = (XᵀX + λI)⁻¹ over those items, row after row. */
  precision: Float32Array;
}

/** Only the given items, numbered by their place among them. */
function keepItems(ratings: Ratings, items: Int32Array): Ratings {
  const place = new Int32Array(ratings.items).fill(-1);
  items.forEach((item, index) => (place[item] = index));
  const kept = filterRows(ratings, (row) => place[ratings.item[row]] >= 0);
  for (let row = 0; row < kept.item.length; row++) kept.item[row] = place[kept.item[row]];
  return { ...kept, items: items.length };
}

/** The lower triangle of XᵀX + λI. */
function gramMatrix(arena: Arena, likes: Ratings, regularisation: number): Matrix {
  const gram = arena.matrix(roundUp(likes.items, 8), likes.items);
  const fans = transpose(likes);
  const [users, starts, ends, columns] = [fans.item, likes.offsets, likes.offsets, likes.item].map((array) =>
    arena.put(array),
  );
  const reached = arena.ints(ends, likes.users);
  const entries = arena.floats(gram.at, gram.rows * gram.width);
  for (let item = 0; item < likes.items; item++) {
    // Items come in rising order, so each fan's likes up to this item are one more than at their last turn.
    for (let row = fans.offsets[item]; row < fans.offsets[item + 1]; row++) reached[fans.item[row]]++;
    arena.kernels.countTogether(
      gram.at + item * gram.stride,
      users + 4 * fans.offsets[item],
      rowCount(fans, item),
      starts,
      ends,
      columns,
    );
    entries[item * gram.width + item] += regularisation;
  }
  return gram;
}

const stripWidth = 32;

/** The weights Bᵢⱼ = −Pᵢⱼ/Pⱼⱼ, with Bⱼⱼ = 0, in strips of columns. */
function weightStrips(arena: Arena, { items: { length: size }, precision }: EaseFit): number {
  const length = size * roundUp(size, stripWidth);
  const strips = arena.floats(arena.allocate(length), length);
  const rowStart = (i: number) => (i * (i + 1)) >> 1;
  const scale = new Float32Array(size).map((_, j) => -1 / precision[rowStart(j) + j]);
  for (let left = 0; left < size; left += stripWidth) {
    const right = Math.min(left + stripWidth, size);
    for (let i = 0; i < size; i++) {
      for (let j = left, at = left * size + i * stripWidth; j < right; j++, at++) {
        if (i !== j) strips[at] = precision[i > j ? rowStart(i) + j : rowStart(j) + i] * scale[j];
      }
    }
  }
  return strips.byteOffset;
}

/**
 * EASE (Steck 2019) scores by XB, where X holds the likes as 0 and 1. It models the `maxItems` most liked items.
 * Other candidates follow those by popularity, as do all candidates of a user who liked none of them.
 */
export const ease: Model<EaseSettings, EaseFit> = {
  label: 'EASE',
  description: 'Learns how much a like of one item says about a like of each other item.',
  personal: true,
  accepts: itemFeedback,
  parameters: {
    regularisation: { label: 'Regularisation λ', default: 300, range: [1, 1e7] },
    maxItems: { label: 'Most items', default: 4000, range: [2, 12_000], whole: true },
  },
  itemLimit: ({ maxItems }) => maxItems,

  fit: ({ likes }, { regularisation, maxItems }, _rng, progress) =>
    withArena('EASE', 'a lower cap on items', (arena) => {
      const counts = itemCounts(likes);
      const liked = indices(likes.items).filter((item) => counts[item] > 0);
      const items = byCount(liked, counts).slice(0, maxItems).sort();
      const gram = gramMatrix(arena, keepItems(likes, items), regularisation);
      const precision = invert(arena, gram, within(progress, 0.1, 1));
      if (precision === 'not positive definite') {
        throw new Refusal(
          `EASE has no solution with a regularisation as low as ${regularisation}. Raise it.`,
        );
      }
      return { items, precision };
    }),

  topK: (fitted, slice, depth) =>
    withArena('EASE', 'a lower cap on items', (arena) => {
      const { items } = fitted;
      const likes = keepItems(slice.likes, items);
      const strips = weightStrips(arena, fitted);
      const [offsets, columns] = [arena.put(likes.offsets), arena.put(likes.item)];
      const request = {
        rows: likes.users,
        columns: items.length,
        depth,
        excluded: keepItems(seenItems(slice), items),
      };
      const lists = rankRows(arena, request, {
        batch: 512,
        floor: -Infinity,
        score(first, count, { at, width, stride }) {
          for (let left = 0; left < width; left += stripWidth) {
            arena.kernels.sumStripRows(
              at + 4 * left,
              stride,
              offsets + 4 * first,
              count,
              columns,
              strips + 4 * left * items.length,
            );
          }
          for (let row = 0; row < count; row++) {
            if (rowCount(likes, first + row) === 0) arena.floats(at + row * stride, width).fill(-Infinity);
          }
        },
      });
      for (let at = 0; at < lists.item.length; at++)
        if (lists.item[at] >= 0) lists.item[at] = items[lists.item[at]];
      return fillByPopularity(lists, slice);
    }),
};
