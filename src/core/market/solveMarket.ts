import { leastEigenvalue, shrinkCorrelation } from '../portfolio/correlation';
import { Refusal } from '../refusal';
import { betasOf, type Betas } from './capm';
import { ledoitWolfEstimate, sampleEstimate } from './estimate';
import { itemMomentsOf, traceFrontiers, type Assets, type Frontiers } from './frontiers';
import {
  assetsOf,
  historyOf,
  usualWindow,
  type DateWindow,
  type History,
  type Market,
  type Quantity,
} from './market';
import { equalWeights } from './portfolios';
import { coveredColumns, returnsAfter, returnsWithin, type DatedReturns } from './returns';

/** Assets are given by their columns in the market. */
export interface MarketOptions extends Partial<DateWindow> {
  columns?: number[];
  quantity?: Quantity;
  /** The dates after `to`, up to this one, are held out of the fit. */
  holdTo?: string;
  cap?: number;
  shrink?: boolean;
  /** What betas are measured against: any column, or equal weights on the assets. */
  index?: number | 'equal';
}

/** What an estimate rests on. */
export interface Sample extends DateWindow {
  periods: number;
  perYear: number;
  leftOut: string[];
}

interface Estimate {
  assets: Assets;
  /** The market's columns that take part. */
  columns: number[];
  /** Without shrinkage, of the assets and one more column. */
  including: (column?: number) => Assets;
  sample?: Sample;
  held?: DatedReturns;
  /** Ledoit and Wolf's δ. */
  intensity?: number;
}

export interface SolvedMarket extends Omit<Estimate, 'assets' | 'including'> {
  frontiers: Frontiers;
  /** How far correlations that made some mix riskless were moved toward 0. */
  repair: number;
  betas?: Betas;
}

const andColumn = (columns: number[], column?: number) =>
  column === undefined ? columns : [...columns, column];

function fromHistory(whole: History, chosen: number[], options: MarketOptions): Estimate {
  const history = historyOf(whole, chosen);
  const usual = usualWindow(history);
  const window = { from: options.from ?? usual.from, to: options.to ?? usual.to };
  const covered = coveredColumns(history, window);
  const columns = covered.map((k) => chosen[k]);
  const returns = returnsWithin(history, covered, window);
  const { from, ends, perYear } = returns;
  const to = ends[ends.length - 1];
  const { intensity, ...assets }: Assets & { intensity?: number } = options.shrink
    ? ledoitWolfEstimate(returns)
    : sampleEstimate(returns);
  const leftOut = history.names.filter((_, k) => !covered.includes(k));
  return {
    assets,
    columns,
    intensity,
    sample: { from, to, periods: ends.length, perYear, leftOut },
    held: options.holdTo ? returnsAfter(history, covered, { from: to, to: options.holdTo }) : undefined,
    including(column) {
      const wider = historyOf(whole, andColumn(columns, column));
      const all = [...wider.names.keys()];
      if (column !== undefined && !coveredColumns(wider, { from, to }).includes(columns.length))
        throw new Refusal(
          `${whole.names[column]} lacks values from ${from} to ${to}, so it cannot be the index.`,
        );
      return sampleEstimate(returnsWithin(wider, all, { from, to }));
    },
  };
}

function fromFigures(
  market: Assets,
  columns: number[],
  { from, to, holdTo, shrink }: MarketOptions,
): Estimate {
  if (from || to || holdTo || shrink)
    throw new Refusal(
      'This file holds μ and Σ but no returns, so it has no dates to choose and nothing to shrink by.',
    );
  const including = (column?: number) => assetsOf(market, andColumn(columns, column));
  return { assets: including(), columns, including };
}

function betasAgainst(index: number | 'equal', { columns, including }: Estimate): Betas {
  const assets = including(index === 'equal' ? undefined : index);
  const moments = { names: assets.names, ...itemMomentsOf(assets) };
  if (index === 'equal') return betasOf(moments, equalWeights(columns.length), 'Equal weights');
  const betas = betasOf(moments, [...columns.map(() => 0), 1], assets.names[columns.length]);
  return { ...betas, assets: betas.assets.slice(0, -1) };
}

/** A market's estimates and frontiers. The page and the command both show this. */
export function solveMarket({ market, ...options }: MarketOptions & { market: Market }): SolvedMarket {
  const { columns: chosen = [...market.names.keys()], cap, index, quantity } = options;
  if (chosen.length < 2) throw new Refusal('Choose at least two assets.');
  const estimate =
    'dates' in market
      ? fromHistory({ ...market, quantity: quantity ?? market.quantity }, chosen, options)
      : fromFigures(market, chosen, options);
  const { assets, including: _, ...rest } = estimate;
  const count = assets.names.length;
  if (cap !== undefined && cap * count < 1 - 1e-9) {
    throw new Refusal(
      `With a cap of ${Number((100 * cap).toPrecision(6))} %, ${count} assets cannot hold all the money. The cap must be at least ${Math.ceil(1e4 / count) / 100} %.`,
    );
  }
  // Correlations are repaired only if some mix has no risk or less, so a published frontier keeps its numbers.
  const { correlation, shrinkage: repair } =
    leastEigenvalue(assets.correlation) > 1e-8
      ? { ...assets, shrinkage: 0 }
      : shrinkCorrelation(assets.correlation);
  return {
    ...rest,
    frontiers: traceFrontiers({ ...assets, correlation }, cap),
    repair,
    betas: index === undefined ? undefined : betasAgainst(index, estimate),
  };
}
