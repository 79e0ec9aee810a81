import { range } from 'd3';
import { dot, momentsOf } from '../portfolio/moments';
import { Refusal } from '../refusal';
import { itemMomentsOf, type Assets } from './frontiers';
import { equalWeights, portfolioNames } from './portfolios';

/** Assets measured against an index. */
export interface Betas {
  index: { name: string; mu: number };
  assets: { name: string; mu: number; beta: number }[];
}

/** β = Cov(asset, index) / Var(index). The index is the column that follows the `count` assets or, without one, equal weights. */
export function betasOf(indexed: Assets, count: number): Betas {
  const { names, mu } = indexed;
  const name = names.at(count) ?? portfolioNames.equal;
  const weights = names.length > count ? [...range(count).fill(0), 1] : equalWeights(count);
  const moments = itemMomentsOf(indexed);
  const { mean, variance } = momentsOf(moments, weights);
  if (variance < 1e-16) throw new Refusal(`${name} never moves, so it cannot be the index.`);
  const betas = moments.covariance.slice(0, count).map((row) => dot(row, weights) / variance);
  return { index: { name, mu: mean }, assets: betas.map((beta, k) => ({ name: names[k], mu: mu[k], beta })) };
}

/** The security market line: μ = r + β(μₘ − r) (Sharpe 1964). */
export const requiredReturn = (beta: number, indexMu: number, riskFree: number): number =>
  riskFree + beta * (indexMu - riskFree);

/** The reward above that line (Jensen 1968). */
export const alphaOf = (asset: { mu: number; beta: number }, indexMu: number, riskFree: number): number =>
  asset.mu - requiredReturn(asset.beta, indexMu, riskFree);
