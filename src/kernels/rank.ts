import { roundUp, type Arena } from './arena';
import type { Sparse } from './sparse';

/** Each row's best columns, best first and equal scores by rising column. A short row ends in −1, with a score of 0. */
export interface Ranking {
  depth: number;
  item: Int32Array;
  score: Float32Array;
}

export interface Request {
  rows: number;
  columns: number;
  depth: number;
  /** The columns that each row leaves out. */
  excluded: Omit<Sparse, 'value'>;
  /** The rows to rank, by rising index, if not all. The others are left empty. */
  only?: Int32Array;
}

export const rowsOf = ({ rows, only }: Request): Int32Array =>
  only ?? new Int32Array(rows).map((_, row) => row);

/**
 * An empty ranking, and the means to fill it a row at a time, so that rows × columns scores are never held.
 * They keep views of the arena, so nothing may be allocated after them.
 */
export function selector(arena: Arena, { rows, columns: width, depth, excluded }: Request) {
  const work = arena.allocate(2 * roundUp(width, 64) + 4);
  const [bestPlaces, bestScores] = [arena.allocate(depth), arena.allocate(depth)];
  const ranking: Ranking = {
    depth,
    item: new Int32Array(rows * depth).fill(-1),
    score: new Float32Array(rows * depth),
  };
  const [bestPlace, bestScore] = [arena.ints(bestPlaces, depth), arena.floats(bestScores, depth)];
  const floats = new Float32Array(bestScore.buffer);

  return {
    ranking,

    /** Lowers the scores of the row's excluded columns to `floor`. `places` says where each lies, or −1 for nowhere. */
    exclude: (row: number, scores: number, floor: number, places?: Int32Array): void => {
      for (let entry = excluded.offsets[row]; entry < excluded.offsets[row + 1]; entry++) {
        const place = places ? places[excluded.item[entry]] : excluded.item[entry];
        if (place >= 0) floats[scores / 4 + place] = floor;
      }
    },

    /** Ranks the row by those of `count` scores that exceed `floor`. Their `columns`, if given, must rise. */
    select: (row: number, scores: number, count: number, floor: number, columns?: Int32Array): void => {
      floats.fill(-Infinity, scores / 4 + count, scores / 4 + roundUp(count, 4));
      arena.kernels.selectBest(scores, roundUp(count, 4), depth, floor, bestPlaces, bestScores, work);
      for (let k = 0; columns && k < depth && bestPlace[k] >= 0; k++) bestPlace[k] = columns[bestPlace[k]];
      ranking.item.set(bestPlace, row * depth);
      ranking.score.set(bestScore, row * depth);
    },
  };
}
