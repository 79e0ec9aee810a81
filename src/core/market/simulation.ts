import { range } from 'd3';
import { momentsOf, type ItemMoments, type Moments } from '../portfolio/moments';
import { weightsAt, type Path } from '../portfolio/path';
import { solveCappedPath, solvePath } from '../portfolio/solve';
import { seeded } from '../random';
import { ledoitWolfEstimate, sampleEstimate } from './estimate';
import { itemMomentsOf } from './frontiers';
import { sharpeWeights } from './portfolios';
import type { Returns } from './returns';
import { marketRisk, sectors } from './synthetic';

export const historyCount = 100;
export const mostYears = 50;
export const simulatedRate = 0.02;

const stocks = sectors.filter(([, , beta]) => beta > 0);
const names = stocks.map(([name]) => name);

/** Ten synthetic stocks whose μ and Σ are known, so that an estimate can be held against them. */
export const truth: ItemMoments = {
  mu: stocks.map(([, mu]) => mu),
  covariance: stocks.map(([, , beta, ownRisk], i) =>
    stocks.map(([, , other], j) => beta * other * marketRisk ** 2 + (i === j ? ownRisk ** 2 : 0)),
  ),
};

/** Monthly returns drawn from the truth. With one seed, a longer run begins with the shorter. */
export function simulateReturns(years: number, ...seed: (string | number)[]): Returns {
  const rng = seeded('simulation', ...seed);
  const values = stocks.map(() => new Float64Array(12 * years));
  for (let month = 0; month < 12 * years; month++) {
    const market = marketRisk * rng.normal();
    stocks.forEach(([, mu, beta, ownRisk], k) => {
      values[k][month] = mu / 12 + (beta * market + ownRisk * rng.normal()) / Math.sqrt(12);
    });
  }
  return { names, values, perYear: 12 };
}

const histories: Returns[] = [];

export interface Method {
  years: number;
  shrink?: boolean;
  cap?: number;
  /** Takes the safest mix with short positions, not the largest Sharpe ratio without them. */
  safest?: boolean;
}

/** A portfolio that was chosen on estimates: what they promise, and what the truth delivers. */
export interface Simulation {
  path: Path;
  weights: number[];
  promised: Moments;
  delivered: Moments;
}

/** Optimises on the first years of one simulated history. If nothing seems to beat cash, it takes the highest reward. */
export function trialOn(history: number, { years, shrink, cap = 1, safest }: Method): Simulation {
  const whole = (histories[history] ??= simulateReturns(mostYears, history));
  const returns = { ...whole, values: whole.values.map((series) => series.subarray(0, 12 * years)) };
  const estimates = itemMomentsOf(shrink ? ledoitWolfEstimate(returns) : sampleEstimate(returns));
  const path = (safest ? solvePath(estimates, false) : solveCappedPath(estimates, cap))!;
  const weights = safest
    ? weightsAt(path, Infinity)
    : (sharpeWeights(path, simulatedRate) ?? weightsAt(path, 1e-9));
  return { path, weights, promised: momentsOf(estimates, weights), delivered: momentsOf(truth, weights) };
}

const tried = new Map<string, Simulation[]>();

/** One method on every history. A slider returns to the same few, so they are kept. */
export function trialsOf(method: Method): Simulation[] {
  const key = JSON.stringify(method);
  const trials = tried.get(key) ?? range(historyCount).map((history) => trialOn(history, method));
  tried.set(key, trials);
  return trials;
}
