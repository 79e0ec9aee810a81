import { covarianceOf, momentsOf, type ItemMoments, type Moments } from '../portfolio/moments';
import type { Path } from '../portfolio/path';
import { solveLowerBranch, solvePath } from '../portfolio/solve';
import { seeded } from '../random';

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
  /** Random mixes without short positions. */
  cloud: Moments[];
}

export function traceFrontiers(assets: Assets): Frontiers {
  const moments = { mu: assets.mu, covariance: covarianceOf(assets.sigma, assets.correlation) };
  const [long, short] = [true, false].map((longOnly) => {
    const upper = solvePath(moments, longOnly);
    return upper && { upper, lower: solveLowerBranch(moments, longOnly) };
  });
  return { ...assets, ...moments, long, short, cloud: cloudOf(moments) };
}

/**
 * Each mix draws only a few items, as weights spread over many would all land near the equal mix. The
 * draws are the same every time, so the cloud bends with the items instead of flickering.
 */
function cloudOf({ mu, covariance }: ItemMoments): Moments[] {
  const rng = seeded('cloud');
  return Array.from({ length: 1200 }, (_, k) => {
    const items: number[] = [];
    while (items.length < Math.min(mu.length, 3 + (k % 5))) {
      const item = Math.floor(rng.float() * mu.length);
      if (!items.includes(item)) items.push(item);
    }
    const draws = items.map(() => (-Math.log(1 - rng.float())) ** 1.5);
    const total = draws.reduce((sum, draw) => sum + draw);
    return momentsOf(
      { mu: items.map((i) => mu[i]), covariance: items.map((i) => items.map((j) => covariance[i][j])) },
      draws.map((draw) => draw / total),
    );
  });
}
