import { rankByWeights, scaleColumns, weightAt, weightSolver, type Arena } from '../../kernels';
import { itemFeedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import { asOnes, filterRows, indices, itemCounts, transpose, type Ratings } from '../data/sparse';
import { within, type Progress } from '../progress';
import { Refusal } from '../refusal';
import { withArena } from './arena';
import { byCount, fillByPopularity, rankingOf } from './candidates';
import type { Explainer, Lists, Model } from './model';

export interface EaseSettings {
  regularisation: number;
  maxItems: number;
}

export interface EaseFit {
  /** The items in the model, by rising index. */
  items: Int32Array;
  /** B over those items, in the kernels' layout. */
  weights: Float32Array;
}

/** Only the given items, numbered by their place among them. */
function keepItems(ratings: Ratings, items: Int32Array): Ratings {
  const place = new Int32Array(ratings.items).fill(-1);
  items.forEach((item, index) => (place[item] = index));
  const kept = filterRows(ratings, (row) => place[ratings.item[row]] >= 0);
  for (let row = 0; row < kept.item.length; row++) kept.item[row] = place[kept.item[row]];
  return { ...kept, items: items.length };
}

const inArena = <T>(work: (arena: Arena) => T): T => withArena('EASE', 'a lower cap on items', work);

/** Does the work that no λ changes, and gives the rest. */
function solverFor(x: Ratings, maxItems: number): (regularisation: number, progress: Progress) => EaseFit {
  const counts = itemCounts(x);
  const liked = indices(x.items).filter((item) => counts[item] > 0);
  const rarestFirst = byCount(liked, counts).slice(0, maxItems).reverse();
  const byColumn = transpose(keepItems(x, rarestFirst));
  const order = indices(rarestFirst.length).sort((a, b) => rarestFirst[a] - rarestFirst[b]);
  const solve = inArena((arena) => weightSolver(arena, transpose(byColumn), byColumn, order));
  return (regularisation, progress) => {
    const weights = solve(regularisation, progress);
    if (weights === 'not positive definite') {
      throw new Refusal(`EASE has no solution with a regularisation as low as ${regularisation}. Raise it.`);
    }
    return { items: rarestFirst.toSorted(), weights };
  };
}

/**
 * A fit to X for each of the settings, made when it is asked for. The values of X are the likes' weights.
 * Settings in a row with the same `maxItems` share XᵀX and the memory.
 */
export function* fitEase(
  x: Ratings,
  grid: readonly EaseSettings[],
  progress: Progress,
): Generator<EaseFit, void> {
  let solve;
  for (const [k, { regularisation, maxItems }] of grid.entries()) {
    if (!solve || maxItems !== grid[k - 1].maxItems) solve = solverFor(x, maxItems);
    yield solve(regularisation, within(progress, k / grid.length, (k + 1) / grid.length));
  }
}

/** Ranks the slice's candidates by XB. X need not be the one that B was fitted to. */
export const rankByEase = ({ items, weights }: EaseFit, x: Ratings, slice: Slice, depth: number): Lists =>
  inArena((arena) => {
    const whole = rankingOf(slice, depth);
    const request = { ...whole, columns: items.length, excluded: keepItems(whole.excluded, items) };
    const lists = rankByWeights(arena, request, keepItems(x, items), weights);
    for (let at = 0; at < lists.item.length; at++)
      if (lists.item[at] >= 0) lists.item[at] = items[lists.item[at]];
    return fillByPopularity(lists, slice);
  });

/** The fit in which each item's score is times its factor. */
export const scaledBy = ({ items, weights }: EaseFit, factors: ArrayLike<number>): EaseFit => ({
  items,
  weights: scaleColumns(
    weights,
    Float64Array.from(items, (item) => factors[item]),
  ),
});

/** The terms xᵤᵢBᵢⱼ of a score. An item outside the model has none. */
export function explainEase({ items, weights }: EaseFit, x: Ratings): Explainer {
  const kept = keepItems(x, items);
  const places = new Map(Array.from(items, (item, place) => [item, place]));
  return (user, item, add) => {
    const column = places.get(item);
    if (column === undefined) return;
    for (let row = kept.offsets[user]; row < kept.offsets[user + 1]; row++)
      add(items[kept.item[row]], kept.value[row] * weightAt(weights, items.length, kept.item[row], column));
  };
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
    regularisation: { label: 'Regularisation λ', default: 300, range: [1, 1e7], grid: [75, 1200, 5000] },
    maxItems: { label: 'Most items', default: 4000, range: [2, 12_000], whole: true },
  },
  itemLimit: ({ maxItems }) => maxItems,

  fit: (slice, { regularisation, maxItems }, _rng, progress) =>
    solverFor(asOnes(slice.likes), maxItems)(regularisation, progress),
  fitEach(slice, grid, _rng, progress, take) {
    let index = 0;
    for (const fitted of fitEase(asOnes(slice.likes), grid, progress)) take(fitted, index++);
  },
  topK: (fitted, slice, depth) => rankByEase(fitted, asOnes(slice.likes), slice, depth),
  explainer: (fitted, slice) => explainEase(fitted, asOnes(slice.likes)),
};
