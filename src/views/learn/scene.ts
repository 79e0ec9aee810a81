import { sum } from 'd3';
import { useMemo } from 'react';
import * as v from 'valibot';
import { traceFrontiers, type Frontiers } from '../../core/market/frontiers';
import { equalWeights, namedPortfolios } from '../../core/market/portfolios';
import { correlationMatrix, leastEigenvalue, leastUsableEigenvalue } from '../../core/portfolio/correlation';
import { nearestCorrelation } from '../../core/portfolio/nearest';
import { riskAversionLimits } from '../../engine/settings/settings';
import { layerNames, type Layer, type Showing } from '../../figures/learn/showing';
import type { Range } from '../../figures/parts/look';

export const itemLimits: Range = [2, 10];
export const longestName = 40;
export const limits = {
  mu: [-100, 100],
  sigma: [0, 100],
  rho: [-1, 1],
  weight: [-20, 20],
  riskFree: [-0.05, 0.2],
  ratings: [0, 20],
  count: [1, 50],
} satisfies Record<string, Range>;

/** What the slider spans; any b can be typed. */
export const bRange: Range = [0.1, 100];

export const within = ([low, high]: readonly number[]) =>
  v.pipe(v.number(), v.minValue(low), v.maxValue(high));
const whole = (range: Range) => v.pipe(within(range), v.integer());
const item = v.object({
  name: v.pipe(v.string(), v.maxLength(longestName)),
  mu: within(limits.mu),
  sigma: within(limits.sigma),
});

export const placeInList = v.pipe(v.number(), v.integer(), v.minValue(0));

export const layersSchema = v.pipe(v.array(v.picklist(layerNames)), v.maxLength(layerNames.length));

export const sceneSchema = v.pipe(
  v.object({
    items: v.pipe(v.array(item), v.minLength(itemLimits[0]), v.maxLength(itemLimits[1])),
    /** Row i holds item i's correlations with the items before it. */
    rho: v.array(v.array(within(limits.rho))),
    weights: v.array(within(limits.weight)),
    /** The items whose weights the reader has set, the latest last. */
    typed: v.optional(v.pipe(v.array(placeInList), v.maxLength(itemLimits[1]))),
    money: v.boolean(),
    short: v.boolean(),
    b: within(riskAversionLimits),
    pinned: v.optional(within(riskAversionLimits)),
    riskFree: within(limits.riskFree),
    /** How many films of each genre a viewer has rated. */
    ratings: v.tuple([whole(limits.ratings), whole(limits.ratings)]),
    /** How many like assets share a portfolio. */
    count: whole(limits.count),
    /** What single lessons let the reader set. Each keeps its own values within their ranges. */
    values: v.optional(v.record(v.string(), v.pipe(v.number(), v.finite()))),
  }),
  v.check(
    ({ items, rho, weights }) =>
      [rho, weights].every(({ length }) => length === items.length) &&
      rho.every((row, i) => row.length === i) &&
      Math.abs(sum(weights) - 1) < 1e-3,
  ),
);

/** All that a reader can change in a lesson or in the sandbox. */
export type Scene = v.InferOutput<typeof sceneSchema>;
export type Item = Scene['items'][number];

/** A scene as it is shown. Figures, formulas and controls all read this. */
export type LiveScene = Scene & Showing;

/** Takes a change to the scene, or in the sandbox to its layers. */
export type Edit = (change: Partial<Scene & { layers: Layer[] }>) => void;

export type StageProps = LiveScene & { edit: Edit };

/** Each item's μ and σ, by its name. */
type Sketch = Record<string, [mu: number, sigma: number]>;

export const sceneOf = (items: Sketch, rho: number[][], rest: Partial<Scene> = {}): Scene => ({
  items: Object.entries(items).map(([name, [mu, sigma]]) => ({ name, mu, sigma })),
  rho: [[], ...rho],
  weights: equalWeights(rho.length + 1),
  money: false,
  short: false,
  b: 1,
  riskFree: 0.02,
  ratings: [0, 0],
  count: 1,
  ...rest,
});

/** Drops the digits that only floating point put there. */
export const tidy = (value: number, decimals = 10): number => Number(value.toFixed(decimals));

export const withItem = ({ items }: Scene, k: number, change: Partial<Item>): Partial<Scene> => ({
  items: items.with(k, { ...items[k], ...change }),
});

export const withRho = ({ rho }: Scene, i: number, j: number, value: number): Partial<Scene> => ({
  rho: rho.with(i, rho[i].with(j, value)),
});

export const clamp = (value: number, [low, high]: Range): number => Math.max(low, Math.min(high, value));

/**
 * Sets one weight and keeps the sum at 1. The weights that the reader has not set make up the difference, in
 * proportion to their sizes. If they cannot, those set longest ago do. So a whole mix can be typed, in any order.
 */
export function withWeight({ weights, typed = [], short }: Scene, k: number, value: number) {
  const earlier = typed.filter((item) => item !== k && item < weights.length);
  const untouched = [...weights.keys()].filter((item) => item !== k && !earlier.includes(item));
  const next = weights.with(k, value);
  for (const group of [untouched, ...earlier.map((item) => [item])]) {
    const gap = 1 - sum(next);
    const size = (item: number) => Math.abs(weights[item]) + 1e-12;
    const total = sum(group, size);
    for (const item of group)
      next[item] = Math.max(short ? -Infinity : 0, next[item] + (gap * size(item)) / total);
  }
  return { weights: next.map((weight) => tidy(weight, 8)), typed: [...earlier, k] };
}

/** Weights that sum to 1, without those below 0 unless `short`. If nothing is left, they are equal. */
export function rescaled(weights: number[], short: boolean): number[] {
  const held = weights.map((weight) => (short ? weight : Math.max(0, weight)));
  const total = sum(held);
  const possible = total > 0 && held.every((weight) => Math.abs(weight) <= limits.weight[1] * total);
  return possible ? held.map((weight) => tidy(weight / total)) : equalWeights(held.length);
}

export const typedCorrelation = (rho: number[][]): number[][] =>
  correlationMatrix(rho.length, (i, j) => rho[i][j]);

/** Correlations that no items could have are `repaired`: the frontiers then use the nearest possible ones. */
export function solveItems(items: Item[], rho: number[][]): { frontiers: Frontiers; repaired: boolean } {
  const typed = typedCorrelation(rho);
  const repaired = leastEigenvalue(typed) < -1e-9;
  const frontiers = traceFrontiers({
    names: items.map(({ name }) => name),
    mu: items.map(({ mu }) => mu),
    sigma: items.map(({ sigma }) => sigma),
    // Three decimals move an eigenvalue by less than half of this floor.
    correlation: repaired
      ? nearestCorrelation(typed, leastUsableEigenvalue).map((row) => row.map((value) => tidy(value, 3)))
      : typed,
  });
  return { frontiers, repaired };
}

export function stageOf(
  scene: Scene,
  layers: Layer[],
  frontiers = solveItems(scene.items, scene.rho).frontiers,
): LiveScene {
  const shown = { ...scene, weights: rescaled(scene.weights, scene.short), frontiers, layers };
  return { ...shown, portfolios: namedPortfolios(shown) };
}

/** Solves again only when an item or a correlation has changed, so that a figure can keep its layout. */
export const useSolvedItems = ({ items, rho }: Scene) => useMemo(() => solveItems(items, rho), [items, rho]);
