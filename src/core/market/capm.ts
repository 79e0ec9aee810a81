import { dot, momentsOf, type ItemMoments } from '../portfolio/moments';
import { Refusal } from '../refusal';

/** Assets measured against an index. */
export interface Betas {
  index: { name: string; mu: number };
  assets: { name: string; mu: number; beta: number }[];
}

/** β = Cov(asset, index) / Var(index), for an index that holds `weights` of the assets. */
export function betasOf(moments: ItemMoments & { names: string[] }, weights: number[], name: string): Betas {
  const { mean, variance } = momentsOf(moments, weights);
  if (variance < 1e-16) throw new Refusal(`${name} never moves, so it cannot be the index.`);
  return {
    index: { name, mu: mean },
    assets: moments.names.map((asset, k) => ({
      name: asset,
      mu: moments.mu[k],
      beta: dot(moments.covariance[k], weights) / variance,
    })),
  };
}

/** The security market line: μ = r + β(μₘ − r) (Sharpe 1964). */
export const requiredReturn = (beta: number, indexMu: number, riskFree: number): number =>
  riskFree + beta * (indexMu - riskFree);

/** The reward above that line (Jensen 1968). */
export const alphaOf = (
  { mu, beta }: { mu: number; beta: number },
  indexMu: number,
  riskFree: number,
): number => mu - requiredReturn(beta, indexMu, riskFree);
