import { roundUp, type Arena } from './arena';
import { rowsOf, selector, type Ranking, type Request } from './rank';
import { tiersOf, type Factors } from './tiers';

/** Users scored at once, against as many panels of items as stay in the cache. */
const batch = 16;
const bandPanels = 64;

/** With fewer items than this, selecting twice would cost more than tiers save. */
const tieredFrom = (depth: number) => Math.max(4096, 64 * depth);

/** Lays the chosen rows of `size` numbers out as panels: eight rows at a time, column by column. */
function pack(rows: Float32Array, size: number, chosen: ArrayLike<number>, panels: Float32Array): void {
  for (let place = 0; place < chosen.length; place++) {
    const start = (place & ~7) * size + (place & 7);
    for (let k = 0; k < size; k++) panels[start + 8 * k] = rows[chosen[place] * size + k];
  }
}

/**
 * Ranks by user · item + bias. A bias of −∞ keeps an item out of every row. Everyone is ranked on the first tier of
 * items, and again on a wider one only if an item outside could match their last score.
 */
export function rankProducts(arena: Arena, request: Request, factors: Factors): Ranking {
  const { size, user, item, bias } = factors;
  const { columns, depth } = request;
  const out = arena.matrix(batch, columns);
  const [users, items] = [arena.allocate(batch * size), arena.allocate(out.width * size)];
  const { ranking, exclude, select } = selector(arena, request);
  const [userPanels, scores] = [arena.floats(users, batch * size), arena.floats(out.at, batch * out.width)];

  function rankAmong(members: Int32Array, rows: Int32Array): void {
    if (rows.length === 0) return;
    const panels = roundUp(members.length, 8) / 8;
    pack(item, size, members, arena.floats(items, out.width * size));
    const biases = Float32Array.from(members, (column) => bias[column]);
    const places = new Int32Array(columns).fill(-1);
    members.forEach((column, place) => (places[column] = place));

    for (let first = 0; first < rows.length; first += batch) {
      const some = rows.subarray(first, first + batch);
      pack(user, size, some, userPanels);
      for (let k = 0; k < batch; k++) scores.set(biases, k * out.width);
      for (let panel = 0; panel < panels; panel += bandPanels) {
        const band = Math.min(bandPanels, panels - panel);
        for (let k = 0; k < some.length; k += 8) {
          const at = out.at + k * out.stride + 32 * panel;
          arena.kernels.addPanels(
            at,
            out.stride,
            users + 4 * k * size,
            items + 32 * panel * size,
            band,
            size,
            1,
          );
        }
      }
      some.forEach((row, k) => {
        exclude(row, out.at + k * out.stride, -Infinity, places);
        select(row, out.at + k * out.stride, members.length, -Infinity, members);
      });
    }
  }

  const rows = rowsOf(request);
  const candidates = Int32Array.from(bias.keys()).filter((column) => bias[column] > -Infinity);
  if (candidates.length < tieredFrom(depth)) {
    rankAmong(candidates, rows);
    return ranking;
  }
  const { tiers, tierFor } = tiersOf(factors, rows, candidates, 8 * depth);
  rankAmong(tiers[0], rows);
  const needed = rows.map((row) => {
    const last = (row + 1) * depth - 1;
    return tierFor(row, ranking.item[last] < 0 ? -Infinity : ranking.score[last]);
  });
  for (let tier = 1; tier < tiers.length; tier++) {
    rankAmong(
      tiers[tier],
      rows.filter((_, k) => needed[k] === tier),
    );
  }
  return ranking;
}
