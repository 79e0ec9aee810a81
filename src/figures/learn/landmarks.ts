import type { Branches, Frontiers } from '../../core/market/frontiers';
import { momentsOf, type Moments } from '../../core/portfolio/moments';
import { frontierPoint, toleranceOf, weightsAt } from '../../core/portfolio/path';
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

/** What is shown of some items in the μ–σ plane. */
export interface Showing {
  frontiers: Frontiers;
  layers: readonly Layer[];
  /** Yearly returns, shown in percent; otherwise stars. */
  money: boolean;
  /** Which frontier the optima lie on. */
  short: boolean;
  b: number;
  /** A second b, whose contour stays for comparison. */
  pinned?: number;
  /** Of the mix that is set by hand. */
  weights: number[];
  riskFree: number;
}

export interface Landmark extends Moments {
  name: string;
  /** Any rest is held in cash. */
  weights: number[];
}

export type Landmarks = Partial<
  Record<'mix' | 'optimum' | 'pinned' | 'sharpe' | 'cash' | 'minimum', Landmark>
>;

export const branchesOf = ({ frontiers, short }: Showing): Branches | undefined =>
  short ? frontiers.short : frontiers.long;

/** The portfolios that have a name, as far as their layers are shown. */
export function landmarksOf(showing: Showing): Landmarks {
  const { frontiers, layers, money, b, pinned, weights, riskFree } = showing;
  const found: Landmarks = {};
  if (layers.includes('mix')) found.mix = { name: 'Your mix', weights, ...momentsOf(frontiers, weights) };
  const path = branchesOf(showing)?.upper;
  if (!path) return found;

  const at = (name: string, tolerance: number): Landmark => ({
    name,
    weights: weightsAt(path, 1 / (2 * tolerance)),
    ...frontierPoint(path, tolerance),
  });
  const optimum = (aversion: number) =>
    at(`${money ? 'Utility optimum' : 'Optimum'}, b = ${formatShort(aversion)}`, toleranceOf(aversion));
  if (layers.includes('optimum')) found.optimum = optimum(b);
  if (layers.includes('optimum') && pinned && pinned !== b) found.pinned = optimum(pinned);
  const tangent = layers.includes('capital') ? maximumSharpe(path, riskFree) : undefined;
  if (tangent !== undefined) found.sharpe = at('Maximum Sharpe', tangent);
  if (found.sharpe && layers.includes('cash')) {
    const share = riskyShare(found.sharpe, riskFree, b);
    found.cash = {
      name: 'Optimum with cash',
      weights: found.sharpe.weights.map((weight) => share * weight),
      mean: riskFree + share * (found.sharpe.mean - riskFree),
      variance: share ** 2 * found.sharpe.variance,
    };
  }
  if (layers.includes('minimum')) found.minimum = at('Minimum variance', 0);
  return found;
}
