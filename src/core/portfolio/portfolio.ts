import { Refusal } from '../refusal';
import { correlationMatrix, shrinkCorrelation } from './correlation';
import { covarianceOf, type ItemMoments } from './moments';
import { rankingAt, type Path } from './path';
import { solvePath } from './solve';

/** What an estimator says of some items; `correlation` takes their positions. */
export interface Estimates {
  mu: number[];
  sigma: number[];
  correlation: (i: number, j: number) => number;
}

/** A list, valued and solved for every b. `mu`, `covariance` and weights follow `items`, the base order. */
export interface Portfolio extends ItemMoments {
  items: ArrayLike<number>;
  path: Path;
  /** How far the correlations were shrunk toward 0 to give a stable optimum; 0 if they were left alone. */
  shrinkage: number;
}

/** Two riskless items of unequal reward have no finite optimum, so such a list gets at least this much risk. */
const leastRisk = 1e-3;

export function buildPortfolio(items: ArrayLike<number>, estimates: Estimates, longOnly: boolean): Portfolio {
  const { mu, sigma } = estimates;
  const { correlation, shrinkage } = shrinkCorrelation(
    correlationMatrix(items.length, estimates.correlation),
  );
  for (const floor of [0, leastRisk * Math.max(1, ...sigma)]) {
    const risks = sigma.map((value) => Math.max(value, floor));
    const covariance = covarianceOf(risks, correlation);
    const path = solvePath({ mu, covariance }, longOnly);
    if (path) return { items, mu, covariance, path, shrinkage };
  }
  throw new Refusal(
    `A list with rewards ${mu.join(', ')} and risks ${sigma.join(', ')} has no finite optimum.`,
  );
}

/** The items by falling optimal weight. */
export const rankedItems = ({ items, path }: Pick<Portfolio, 'items' | 'path'>, b: number): number[] =>
  rankingAt(path, b).map((position) => items[position]);
