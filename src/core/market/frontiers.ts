import { range } from 'd3';
import { covarianceOf, type ItemMoments, type Moments } from '../portfolio/moments';
import type { Path } from '../portfolio/path';
import { mirrored, solveCappedPath, solvePath } from '../portfolio/solve';
import { permutation, seeded } from '../random';

/** Things to mix: films, or a market's assets. */
export interface Assets {
  names: string[];
  mu: number[];
  sigma: number[];
  correlation: number[][];
}

export interface Branches {
  upper: Path;
  lower?: Path;
}

/** All that mixing some assets can reach. A frontier is missing if it has no single finite optimum. */
export interface Frontiers extends Assets, ItemMoments {
  long?: Branches;
  short?: Branches;
  /** Without short positions, and with no weight above a cap. */
  capped?: Branches;
  /** Random mixes without short positions. */
  cloud: Moments[];
}

export const itemMomentsOf = ({ mu, sigma, correlation }: Assets): ItemMoments => ({
  mu,
  covariance: covarianceOf(sigma, correlation),
});

export function traceFrontiers(assets: Assets, cap?: number): Frontiers {
  const moments = itemMomentsOf(assets);
  function branches(solve: (moments: ItemMoments) => Path | undefined): Branches | undefined {
    const upper = solve(moments);
    return upper && { upper, lower: solve(mirrored(moments)) };
  }
  return {
    ...assets,
    ...moments,
    long: branches((some) => solvePath(some, true)),
    short: branches((some) => solvePath(some, false)),
    capped: cap === undefined ? undefined : branches((some) => solveCappedPath(some, cap)),
    cloud: cloudOf(moments),
  };
}

/** The frontier that applies. */
export const branchesOf = (on: { frontiers: Frontiers; short: boolean }): Branches | undefined =>
  on.frontiers.capped ?? (on.short ? on.frontiers.short : on.frontiers.long);

const drawnMixes = new Map<number, { items: number[]; weights: number[] }[]>();

/**
 * Each mix holds only a few items, as weights spread over many would all land near the equal mix. The
 * mixes are drawn once, so the cloud bends with the items instead of flickering.
 */
function mixesOf(count: number) {
  const rng = seeded('cloud');
  const draw = (k: number) => {
    const items = Array.from(permutation(count, rng).subarray(0, 3 + (k % 5)));
    const draws = items.map(() => (-Math.log(1 - rng.float())) ** 1.5);
    const total = draws.reduce((sum, one) => sum + one);
    return { items, weights: draws.map((one) => one / total) };
  };
  if (!drawnMixes.has(count)) drawnMixes.set(count, range(900).map(draw));
  return drawnMixes.get(count)!;
}

/** As `momentsOf`, over just the items that each mix holds: this runs in every frame of a drag. */
function cloudOf({ mu, covariance }: ItemMoments): Moments[] {
  return mixesOf(mu.length).map(({ items, weights }) => {
    let [mean, variance] = [0, 0];
    for (let i = 0; i < items.length; i++) {
      mean += weights[i] * mu[items[i]];
      for (let j = 0; j < items.length; j++)
        variance += weights[i] * weights[j] * covariance[items[i]][items[j]];
    }
    return { mean, variance: Math.max(0, variance) };
  });
}
