import { format, zip } from 'd3';
import type { DataTable } from '../core/dataTable';
import { alphaOf } from '../core/market/capm';
import type { Frontiers } from '../core/market/frontiers';
import { describeJumps } from '../core/market/jumps';
import type { NamedPortfolio, NamedPortfolios, PortfolioChoices } from '../core/market/portfolios';
import type { DatedReturns } from '../core/market/returns';
import type { SolvedMarket } from '../core/market/solveMarket';
import { formatCount, formatShare } from '../core/numbers';
import { quadraticUtility, risk, type Moments } from '../core/portfolio/moments';
import { sharpeIfRisky } from '../core/portfolio/sharpe';
import { weeksPerYear } from '../io/market/orLibrary';

const inPercent = (share: number): string => format('.1f')(100 * share);
const inHundredths = format('.2f');

function sharpeText(moments: Moments, riskFree: number): string {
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
export const marketWarnings = ({ sample, repair }: SolvedMarket): string[] =>
  [
    sample?.leftOut.length &&
      `Left out, as they lack data for part of these dates: ${sample.leftOut.join(', ')}.`,
    sample?.jumps.length && `${describeJumps(sample.jumps)} The figures take these moves as real.`,
    repair > 0 &&
      `In this data some mix seems to have no risk, as happens with fewer dates than assets. So the correlations were shrunk toward 0, by ${formatShare(repair)}.`,
  ].filter((text) => typeof text === 'string');

export const noMaximumSharpe =
  'At this risk-free rate no portfolio has the largest Sharpe ratio, so there is no capital market line.';

/** Promised against delivered in one sentence. */
export function heldFinding(held: DatedReturns, portfolios: NamedPortfolios, riskFree: number): string {
  const { sharpe, minimum, equal } = portfolios;
  const first = sharpe ?? minimum ?? equal!;
  const outcome = ({ held: own }: NamedPortfolio) =>
    own!.ruinedOn ? `lost everything on ${own!.ruinedOn}` : `delivered ${sharpeText(own!, riskFree)}`;
  const against = first === equal ? '' : ` Equal weights ${outcome(equal!)}.`;
  const end = first.held!.ruinedOn ? '' : ` to ${held.ends.at(-1)}`;
  return `${first.name} promised a Sharpe ratio of ${sharpeText(first, riskFree)}. Held from ${held.from}${end}, it ${outcome(first)}.${against}`;
}

/** In stars, or in percent a year. With a held-out period each figure reads “promised → delivered”, and with a b there is utility. */
export function portfolioTable(portfolios: NamedPortfolio[], choices: PortfolioChoices): DataTable {
  const { money, riskFree, b } = choices;
  const write = !money ? format('.3f') : b ? (share: number) => inHundredths(100 * share) : inPercent;
  const figures: Record<string, (moments: Moments) => string> = {
    Reward: ({ mean }) => write(mean),
    Risk: (moments) => write(risk(moments)),
    ...(b && { Utility: (moments) => write(quadraticUtility(moments, b)) }),
    ...(money && { Sharpe: (moments) => sharpeText(moments, riskFree) }),
  };
  const cells = ({ held, ...promised }: NamedPortfolio) =>
    Object.values(figures).map(
      (figure) => figure(promised) + (held ? ` → ${held.ruinedOn ? 'lost' : figure(held)}` : ''),
    );
  return {
    columns: ['Portfolio', ...Object.keys(figures)],
    rows: portfolios.map((one) => [one.name, ...cells(one)]),
  };
}

/** By their titles, columns with a cell for each asset; all but β in percent a year. */
export const assetFigures = ({ frontiers, betas }: SolvedMarket, rate: number): Record<string, string[]> => ({
  Reward: frontiers.mu.map(inPercent),
  Risk: frontiers.sigma.map(inPercent),
  ...(betas && {
    'Beta β': betas.assets.map(({ beta }) => inHundredths(beta)),
    'Alpha α': betas.assets.map((asset) => inPercent(alphaOf(asset, betas.index.mu, rate))),
  }),
});

/** Each asset's figures, and its weight in each portfolio. */
export function assetTable(solved: SolvedMarket, portfolios: NamedPortfolio[], riskFree: number): DataTable {
  const columns = assetFigures(solved, riskFree);
  for (const { name, weights } of portfolios) columns[name] = weights.map(inPercent);
  return {
    columns: ['Asset', ...Object.keys(columns)],
    rows: zip(solved.frontiers.names, ...Object.values(columns)),
  };
}

/** μ and the rows of Σ, as yearly fractions in full. */
export const momentsTable = ({ names, mu, covariance }: Frontiers): DataTable => ({
  columns: ['asset', 'mu', ...names],
  rows: names.map((name, k) => [name, mu[k], ...covariance[k]]),
});
