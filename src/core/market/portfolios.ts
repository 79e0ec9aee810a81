import { momentsOf, type Moments } from '../portfolio/moments';
import { weightsAt, type Path } from '../portfolio/path';
import { maximumSharpe } from '../portfolio/sharpe';
import { branchesOf, type Frontiers } from './frontiers';
import { hold, type Delivered } from './held';
import type { Returns } from './returns';

export const portfolioNames = {
  maximumSharpe: 'Maximum Sharpe',
  minimumVariance: 'Minimum variance',
  equal: 'Equal weights',
  mix: 'Your mix',
};
export type PortfolioId = keyof typeof portfolioNames;

export const equalWeights = (count: number): number[] => Array.from({ length: count }, () => 1 / count);

export const safestWeights = (path: Path): number[] => weightsAt(path, Infinity);

export function sharpeWeights(path: Path, riskFree: number): number[] | undefined {
  const tolerance = maximumSharpe(path, riskFree);
  return tolerance === undefined ? undefined : weightsAt(path, 1 / (2 * tolerance));
}

/** Its own mean and variance are what the estimates promise. */
export interface MarketPortfolio extends Moments {
  id: PortfolioId;
  name: string;
  weights: number[];
  held?: Delivered;
}

export interface PortfolioChoices {
  short: boolean;
  riskFree: number;
  mix?: number[];
}

/** The portfolios that are set against each other, as far as they exist. None depends on b. */
export function marketPortfolios(
  { frontiers, held }: { frontiers: Frontiers; held?: Returns },
  { short, riskFree, mix }: PortfolioChoices,
): MarketPortfolio[] {
  const path = branchesOf({ frontiers, short })?.upper;
  const all: [PortfolioId, number[] | undefined][] = [
    ['maximumSharpe', path && sharpeWeights(path, riskFree)],
    ['minimumVariance', path && safestWeights(path)],
    ['equal', equalWeights(frontiers.mu.length)],
    ['mix', mix],
  ];
  return all.flatMap(([id, weights]) =>
    weights
      ? [
          {
            id,
            name: portfolioNames[id],
            weights,
            ...momentsOf(frontiers, weights),
            held: held && hold(held, weights),
          },
        ]
      : [],
  );
}
