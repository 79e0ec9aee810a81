import { roundUp, type Arena, type Matrix } from './arena';

/** Each row's best columns, best first and equal scores by rising column. A short row ends in −1. */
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
  excluded: { offsets: Int32Array; item: Int32Array };
}

interface Scorer {
  /** The rows that have any scores, if not all. `score` then counts along these. */
  rows?: Int32Array;
  /** How many rows to score at once. */
  batch: number;
  /** Only scores above this are ranked. */
  floor: number;
  /** Writes the scores of `count` rows from `first` on. It may write 16 columns at a time, but not allocate. */
  score(first: number, count: number, out: Matrix): void;
}

/** Ranks the rows of a matrix of scores that is only ever held a batch at a time. */
export function rankRows(arena: Arena, { rows, columns, depth, excluded }: Request, scorer: Scorer): Ranking {
  const { batch, floor } = scorer;
  const out = arena.matrix(batch, roundUp(columns, 16));
  const work = arena.allocate(2 * out.width + 4);
  const [bestItems, bestScores] = [arena.allocate(depth), arena.allocate(depth)];
  const scores = arena.floats(out.at, batch * out.width);
  const best = { item: arena.ints(bestItems, depth), score: arena.floats(bestScores, depth) };
  const ranking = {
    depth,
    item: new Int32Array(rows * depth).fill(-1),
    score: new Float32Array(rows * depth),
  };

  const scored = scorer.rows?.length ?? rows;
  for (let first = 0; first < scored; first += batch) {
    const count = Math.min(batch, scored - first);
    scorer.score(first, count, out);
    for (let k = first, start = 0; k < first + count; k++, start += out.width) {
      const row = scorer.rows?.[k] ?? k;
      scores.fill(-Infinity, start + columns, start + out.width);
      for (let entry = excluded.offsets[row]; entry < excluded.offsets[row + 1]; entry++) {
        scores[start + excluded.item[entry]] = -Infinity;
      }
      arena.kernels.selectBest(out.at + 4 * start, out.width, depth, floor, bestItems, bestScores, work);
      ranking.item.set(best.item, row * depth);
      ranking.score.set(best.score, row * depth);
    }
  }
  return ranking;
}

/** Lays rows of `size` numbers out as panels: eight rows at a time, column by column. */
function pack(rows: Float32Array, size: number, panels: Float32Array): void {
  for (let row = 0; row * size < rows.length; row++) {
    const start = (row & ~7) * size + (row & 7);
    for (let k = 0; k < size; k++) panels[start + 8 * k] = rows[row * size + k];
  }
}

/** Ranks by user · item + bias. A bias of −∞ keeps an item out of every row. */
export function rankProducts(
  arena: Arena,
  request: Request,
  { size, user, item, bias }: { size: number; user: Float32Array; item: Float32Array; bias: Float32Array },
): Ranking {
  const batch = 16;
  const bandPanels = 64;
  const panels = Math.ceil(request.columns / 8);
  const users = arena.allocate(batch * size);
  const items = arena.allocate(8 * panels * size);
  pack(item, size, arena.floats(items, 8 * panels * size));

  return rankRows(arena, request, {
    batch,
    floor: -Infinity,
    score(first, count, { at, width, stride }) {
      pack(user.subarray(first * size, (first + count) * size), size, arena.floats(users, batch * size));
      const scores = arena.floats(at, batch * width);
      for (let row = 0; row < batch; row++) scores.set(bias, row * width);
      for (let panel = 0; panel < panels; panel += bandPanels) {
        for (let row = 0; row < count; row += 8) {
          const band = Math.min(bandPanels, panels - panel);
          arena.kernels.addPanels(
            at + row * stride + 32 * panel,
            stride,
            users + 4 * row * size,
            items + 32 * panel * size,
            band,
            size,
            1,
          );
        }
      }
    },
  });
}
