import { sum } from 'd3';
import { momentsOf, type Moments } from '../portfolio/moments';
import { weightsAt, type Path } from '../portfolio/path';
import { maximumSharpe, riskyShare } from '../portfolio/sharpe';
import { branchesOf, type Frontiers } from './frontiers';
import { hold, type Delivered } from './held';
import type { DatedReturns } from './returns';

export const portfolioNames = {
  optimum: 'Optimum',
  pinned: 'Optimum',
  cash: 'Optimum with cash',
  sharpe: 'Maximum Sharpe',
  minimum: 'Minimum variance',
  equal: 'Equal weights',
  mix: 'Your mix',
};
export type PortfolioId = keyof typeof portfolioNames;

export const equalWeights = (count: number): number[] => Array.from({ length: count }, () => 1 / count);

export function sharpeWeights(path: Path, riskFree: number): number[] | undefined {
  const tolerance = maximumSharpe(path, riskFree);
  return tolerance === undefined ? undefined : weightsAt(path, 1 / (2 * tolerance));
}

/** Its own mean and variance are what the estimates promise. */
export interface NamedPortfolio extends Moments {
  id: PortfolioId;
  name: string;
  /** Any rest is held in cash. */
  weights: number[];
  held?: Delivered;
}

export interface PortfolioChoices {
  frontiers: Frontiers;
  /** Which frontier the optima lie on. */
  short: boolean;
  riskFree: number;
  /** Yearly returns, shown in percent; otherwise stars. */
  money: boolean;
  b?: number;
  /** A second b, for comparison. */
  pinned?: number;
  /** Of the mix that is set by hand. */
  weights?: number[];
  /** The returns to hold each portfolio through. */
  held?: DatedReturns;
}

export type NamedPortfolios = Partial<Record<PortfolioId, NamedPortfolio>>;

/** The portfolios that have a name, as far as they exist. */
export function namedPortfolios(choices: PortfolioChoices): NamedPortfolios {
  const { frontiers, riskFree, money, b, pinned, held } = choices;
  const found: NamedPortfolios = {};
  function add(id: PortfolioId, weights: number[] | undefined, name = portfolioNames[id]) {
    if (!weights) return;
    const { mean, variance } = momentsOf(frontiers, weights);
    const interest = id === 'cash' ? riskFree * (1 - sum(weights)) : 0;
    found[id] = { id, name, weights, mean: mean + interest, variance, held: held && hold(held, weights) };
  }
  const path = branchesOf(choices)?.upper;
  const tangent = path && money ? sharpeWeights(path, riskFree) : undefined;
  if (path && b) {
    const nameAt = (at: number) =>
      `${money ? 'Utility optimum' : 'Optimum'}, b = ${Number(at.toPrecision(3))}`;
    add('optimum', weightsAt(path, b), nameAt(b));
    if (pinned && pinned !== b) add('pinned', weightsAt(path, pinned), nameAt(pinned));
    const share = tangent ? riskyShare(momentsOf(frontiers, tangent), riskFree, b) : 0;
    add(
      'cash',
      tangent?.map((weight) => share * weight),
    );
  }
  add('sharpe', tangent);
  add('minimum', path && weightsAt(path, Infinity));
  add('equal', equalWeights(frontiers.mu.length));
  add('mix', choices.weights);
  return found;
}
