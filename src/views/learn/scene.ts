import * as v from 'valibot';
import { traceFrontiers, type Frontiers } from '../../core/market/frontiers';
import { correlationMatrix, leastEigenvalue, leastUsableEigenvalue } from '../../core/portfolio/correlation';
import { nearestCorrelation } from '../../core/portfolio/nearest';
import { riskAversionLimits } from '../../engine/settings';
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

const within = ([low, high]: readonly number[]) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
const whole = (range: Range) => v.pipe(within(range), v.integer());
const item = v.object({
  name: v.pipe(v.string(), v.maxLength(longestName)),
  mu: within(limits.mu),
  sigma: within(limits.sigma),
});

export const sceneSchema = v.pipe(
  v.object({
    items: v.pipe(v.array(item), v.minLength(itemLimits[0]), v.maxLength(itemLimits[1])),
    /** Row i holds item i's correlations with the items before it. */
    rho: v.array(v.array(within(limits.rho))),
    weights: v.array(within(limits.weight)),
    money: v.boolean(),
    short: v.boolean(),
    b: within(riskAversionLimits),
    pinned: v.optional(within(riskAversionLimits)),
    riskFree: within(limits.riskFree),
    /** How many films of each genre a viewer has rated. */
    ratings: v.tuple([whole(limits.ratings), whole(limits.ratings)]),
    /** How many like assets share a portfolio. */
    count: whole(limits.count),
  }),
  v.check(
    ({ items, rho, weights }) =>
      [rho, weights].every(({ length }) => length === items.length) &&
      rho.every((row, i) => row.length === i) &&
      Math.abs(weights.reduce((sum, weight) => sum + weight, 0) - 1) < 1e-3,
  ),
);

/** All that a reader can change in a lesson or in the sandbox. */
export type Scene = v.InferOutput<typeof sceneSchema>;
export type Item = Scene['items'][number];

/** Takes a change to the scene. */
export type Edit = (change: Partial<Scene>) => void;

export const equalWeights = (count: number): number[] => Array.from({ length: count }, () => 1 / count);

export const sceneOf = (
  items: [name: string, mu: number, sigma: number][],
  rho: number[][],
  rest: Partial<Scene> = {},
): Scene => ({
  items: items.map(([name, mu, sigma]) => ({ name, mu, sigma })),
  rho: [[], ...rho],
  weights: equalWeights(items.length),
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

/** Sets one weight. The others share the rest, in proportion to their sizes, so that the sum stays 1. */
export function withWeight(weights: number[], k: number, value: number): number[] {
  const sizes = weights.map((weight, other) => (other === k ? 0 : Math.abs(weight) + 1e-9));
  const total = sizes.reduce((sum, size) => sum + size);
  const gap = weights.with(k, value).reduce((rest, weight) => rest - weight, 1);
  return weights.map((weight, other) =>
    other === k ? value : tidy(weight + (gap * sizes[other]) / total, 6),
  );
}

export function withShort({ weights }: Scene, short: boolean): Partial<Scene> {
  const held = weights.map((weight) => (short ? weight : Math.max(0, weight)));
  const total = held.reduce((sum, weight) => sum + weight);
  return { short, weights: held.map((weight) => tidy(weight / total)) };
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
