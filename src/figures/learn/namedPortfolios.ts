import { branchesOf, type Frontiers } from '../../core/market/frontiers';
import { portfolioNames } from '../../core/market/portfolios';
import { momentsOf, type Moments } from '../../core/portfolio/moments';
import { frontierPoint, toleranceOf, weightsAt, type Path } from '../../core/portfolio/path';
import { maximumSharpe, riskyShare } from '../../core/portfolio/sharpe';
import { formatShort } from '../parts/chart';

export const layerNames = [
  'cloud',
  'frontier',
  'minimum',
  'optimum',
  'rankings',
  'mix',
  'dominance',
  'capital',
  'cash',
] as const;
export type Layer = (typeof layerNames)[number];

/** What is shown of some items in the μ–σ plane, whatever b is. */
export interface Background {
  frontiers: Frontiers;
  layers: readonly Layer[];
  /** Yearly returns, shown in percent; otherwise stars. */
  money: boolean;
  /** Which frontier the optima lie on. */
  short: boolean;
  riskFree: number;
}

export interface Showing extends Background {
  b: number;
  /** A second b, whose contour stays for comparison. */
  pinned?: number;
  /** Of the mix that is set by hand. */
  weights: number[];
}

export interface NamedPortfolio extends Moments {
  name: string;
  /** Any rest is held in cash. */
  weights: number[];
}

export type NamedPortfolios = Partial<
  Record<'mix' | 'optimum' | 'pinned' | 'sharpe' | 'cash' | 'minimum', NamedPortfolio>
>;

const portfolioAt = (path: Path, name: string, tolerance: number): NamedPortfolio => ({
  name,
  weights: weightsAt(path, 1 / (2 * tolerance)),
  ...frontierPoint(path, tolerance),
});

/** Those that do not depend on b, as far as their layers are shown. */
export function fixedPortfolios(background: Background): NamedPortfolios {
  const { layers, riskFree } = background;
  const path = branchesOf(background)?.upper;
  const found: NamedPortfolios = {};
  if (!path) return found;
  const tangent = layers.includes('capital') ? maximumSharpe(path, riskFree) : undefined;
  if (tangent !== undefined) found.sharpe = portfolioAt(path, portfolioNames.maximumSharpe, tangent);
  if (layers.includes('minimum')) found.minimum = portfolioAt(path, portfolioNames.minimumVariance, 0);
  return found;
}

/** The portfolios that have a name, as far as their layers are shown. */
export function namedPortfolios(showing: Showing): NamedPortfolios {
  const { frontiers, layers, money, b, pinned, weights, riskFree } = showing;
  const found: NamedPortfolios = {};
  if (layers.includes('mix'))
    found.mix = { name: portfolioNames.mix, weights, ...momentsOf(frontiers, weights) };
  const path = branchesOf(showing)?.upper;
  if (!path) return found;

  const optimum = (aversion: number) =>
    portfolioAt(
      path,
      `${money ? 'Utility optimum' : 'Optimum'}, b = ${formatShort(aversion)}`,
      toleranceOf(aversion),
    );
  if (layers.includes('optimum')) found.optimum = optimum(b);
  if (layers.includes('optimum') && pinned && pinned !== b) found.pinned = optimum(pinned);
  const fixed = fixedPortfolios(showing);
  if (fixed.sharpe && layers.includes('cash')) {
    const share = riskyShare(fixed.sharpe, riskFree, b);
    found.cash = {
      name: 'Optimum with cash',
      weights: fixed.sharpe.weights.map((weight) => share * weight),
      mean: riskFree + share * (fixed.sharpe.mean - riskFree),
      variance: share ** 2 * fixed.sharpe.variance,
    };
  }
  return { ...found, ...fixed };
}
