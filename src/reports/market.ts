import { format } from 'd3';
import type { DataTable } from '../core/dataTable';
import { alphaOf, type Betas } from '../core/market/capm';
import type { Frontiers } from '../core/market/frontiers';
import type { Delivered } from '../core/market/held';
import { describeJumps } from '../core/market/jumps';
import type { MarketPortfolio } from '../core/market/portfolios';
import type { SolvedMarket } from '../core/market/solveMarket';
import { formatCount, formatShare } from '../core/numbers';
import { risk, type Moments } from '../core/portfolio/moments';
import { sharpeIfRisky } from '../core/portfolio/sharpe';
import { weeksPerYear } from '../io/market/orLibrary';

export const inPercent = (share: number): string => format('.1f')(100 * share);
const inHundredths = format('.2f');

export function sharpeText(moments: Moments, riskFree: number): string {
  const ratio = sharpeIfRisky(moments, riskFree);
  return ratio === undefined ? 'no risk' : inHundredths(ratio);
}

/** What the estimates rest on. */
export function marketBasis({ frontiers, sample, intensity }: SolvedMarket): string {
  const assets = `${frontiers.mu.length} assets`;
  if (!sample) return `${assets}; weekly figures, annualised at ${weeksPerYear} a year.`;
  const shrunk = intensity === undefined ? '' : ` Ledoit–Wolf shrinks Σ by ${inPercent(intensity)} %.`;
  return `${assets}; ${formatCount(sample.periods)} returns from ${sample.from} to ${sample.to}, annualised at ${Number(sample.perYear.toPrecision(3))} a year.${shrunk}`;
}

/** Where the figures depart from what was asked for. */
export function marketWarnings({ sample, repair }: SolvedMarket): string[] {
  return [
    sample?.leftOut.length &&
      `Left out, as they lack data for part of these dates: ${sample.leftOut.join(', ')}.`,
    sample?.jumps.length && `${describeJumps(sample.jumps)} The figures take it as real.`,
    repair > 0 &&
      `In this data some mix seems to have no risk, as happens with fewer dates than assets. So the correlations were shrunk toward 0, by ${formatShare(repair)}.`,
  ].filter((text) => typeof text === 'string');
}

export const noMaximumSharpe =
  'At this risk-free rate no portfolio has the largest Sharpe ratio, so there is no capital market line.';

/** Promised against delivered in one sentence, if a period was held out. */
export function heldFinding(
  { held }: SolvedMarket,
  portfolios: MarketPortfolio[],
  riskFree: number,
): string | undefined {
  const [first] = portfolios;
  const equal = portfolios.find(({ id }) => id === 'equal');
  if (!held || !first.held || !equal?.held) return undefined;
  const outcome = (own: Delivered) =>
    own.ruinedOn ? `lost everything on ${own.ruinedOn}` : `delivered ${sharpeText(own, riskFree)}`;
  const against = first === equal ? '' : ` Equal weights ${outcome(equal.held)}.`;
  const end = first.held.ruinedOn ? '' : ` to ${held.ends.at(-1)}`;
  return `${first.name} promised a Sharpe ratio of ${sharpeText(first, riskFree)}. Held from ${held.from}${end}, it ${outcome(first.held)}.${against}`;
}

/** In percent a year. With a held-out period, each figure reads “promised → delivered”. */
export function portfolioTable(portfolios: Omit<MarketPortfolio, 'id'>[], riskFree: number): DataTable {
  const figures = [
    ({ mean }: Moments) => inPercent(mean),
    (moments: Moments) => inPercent(risk(moments)),
    (moments: Moments) => sharpeText(moments, riskFree),
  ];
  return {
    columns: ['Portfolio', 'Reward', 'Risk', 'Sharpe'],
    rows: portfolios.map((one) => [
      one.name,
      ...figures.map(
        (figure) => figure(one) + (one.held ? ` → ${one.held.ruinedOn ? 'all lost' : figure(one.held)}` : ''),
      ),
    ]),
  };
}

/** Columns with a cell for each asset; all but β in percent a year. */
export function assetFigures(
  { frontiers, betas }: SolvedMarket,
  riskFree: number,
): { title: string; cells: string[] }[] {
  return [
    { title: 'Reward', cells: frontiers.mu.map(inPercent) },
    { title: 'Risk', cells: frontiers.sigma.map(inPercent) },
    ...(betas
      ? [
          { title: 'Beta β', cells: betas.assets.map(({ beta }) => inHundredths(beta)) },
          { title: 'Alpha α', cells: alphasOf(betas, riskFree).map(inPercent) },
        ]
      : []),
  ];
}

/** Each asset's figures, and its weight in each portfolio. */
export function assetTable(solved: SolvedMarket, portfolios: MarketPortfolio[], riskFree: number): DataTable {
  const columns = [
    ...assetFigures(solved, riskFree),
    ...portfolios.map(({ name, weights }) => ({ title: name, cells: weights.map(inPercent) })),
  ];
  return {
    columns: ['Asset', ...columns.map(({ title }) => title)],
    rows: solved.frontiers.names.map((name, k) => [name, ...columns.map(({ cells }) => cells[k])]),
  };
}

export const alphasOf = ({ assets, index }: Betas, riskFree: number): number[] =>
  assets.map((asset) => alphaOf(asset, index.mu, riskFree));

/** μ and the rows of Σ, as yearly fractions in full. */
export const momentsTable = ({ names, mu, covariance }: Frontiers): DataTable => ({
  columns: ['asset', 'mu', ...names],
  rows: names.map((name, k) => [name, mu[k], ...covariance[k]]),
});
