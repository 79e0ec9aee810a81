import { range } from 'd3';
import { leastEigenvalue, shrinkCorrelation } from '../portfolio/correlation';
import { Refusal } from '../refusal';
import { betasOf, type Betas } from './capm';
import { ledoitWolfEstimate, sampleEstimate } from './estimate';
import { traceFrontiers, type Assets, type Frontiers } from './frontiers';
import { describeJumps, isGrave, jumpsIn, type Jump } from './jumps';
import {
  assetsOf,
  historyOf,
  usualWindow,
  type DateWindow,
  type History,
  type Market,
  type Quantity,
} from './market';
import { coveredColumns, returnsAfter, returnsWithin, type DatedReturns } from './returns';

/** Assets are given by their columns in the market. */
export interface MarketOptions extends Partial<DateWindow> {
  columns?: number[];
  quantity?: Quantity;
  /** The dates after `to`, up to this one, are held out of the fit. */
  holdTo?: string;
  cap?: number;
  shrink?: boolean;
  /** Takes grave jumps of a price as real. */
  keepJumps?: boolean;
  /** What betas are measured against: any column, or equal weights on the assets. */
  index?: number | 'equal';
}

/** What an estimate rests on. */
export interface Sample extends DateWindow {
  periods: number;
  perYear: number;
  leftOut: string[];
  jumps: Jump[];
}

export interface SolvedMarket {
  frontiers: Frontiers;
  /** The market's columns that take part. */
  columns: number[];
  sample?: Sample;
  held?: DatedReturns;
  /** Ledoit and Wolf's δ. */
  intensity?: number;
  /** How far correlations that made some mix riskless were moved toward 0. */
  repair: number;
  betas?: Betas;
}

/** `indexed` is for betas: without shrinkage, and with the index's column last. */
type Estimate = Omit<SolvedMarket, 'frontiers' | 'repair'> & { assets: Assets; indexed?: Assets };

/** The estimates rest on the chosen assets; an index may be any other column. */
function fromHistory(whole: History, chosen: number[], options: MarketOptions): Estimate {
  const { holdTo, index, keepJumps } = options;
  const history = historyOf(whole, chosen);
  const usual = usualWindow(history);
  const window = { from: options.from ?? usual.from, to: options.to ?? usual.to };
  if (window.from > window.to)
    throw new Refusal(
      `The fit would start on ${window.from}, after it ends on ${window.to}. Choose other dates.`,
    );
  const covered = coveredColumns(history, window);
  const columns = covered.map((k) => chosen[k]);
  const returns = returnsWithin(history, covered, window);
  const { from, ends, perYear } = returns;
  const to = ends[ends.length - 1];
  const held = holdTo ? returnsAfter(history, covered, { from: to, to: holdTo }) : undefined;

  let indexed = returns;
  if (typeof index === 'number') {
    const wider = historyOf(whole, [...columns, index]);
    if (!coveredColumns(wider, { from, to }).includes(columns.length))
      throw new Refusal(
        `${whole.names[index]} lacks values from ${from} to ${to}, so it cannot be the index.`,
      );
    indexed = returnsWithin(wider, range(columns.length + 1), { from, to });
  }

  const jumps = whole.quantity === 'prices' ? [indexed, ...(held ? [held] : [])].flatMap(jumpsIn) : [];
  if (!keepJumps && jumps.some(isGrave)) {
    throw new Refusal(
      `${describeJumps(jumps.filter(isGrave))} Correct the file, or leave out the asset or the date. If the move was real, choose “Keep jumps” (--keep-jumps).`,
    );
  }
  const leftOut = history.names.filter((_, k) => !covered.includes(k));
  const shrunk = options.shrink ? ledoitWolfEstimate(returns) : undefined;
  return {
    assets: shrunk ?? sampleEstimate(returns),
    intensity: shrunk?.intensity,
    indexed: index === undefined ? undefined : sampleEstimate(indexed),
    columns,
    sample: { from, to, periods: ends.length, perYear, leftOut, jumps },
    held,
  };
}

function fromFigures(market: Assets, columns: number[], options: MarketOptions): Estimate {
  const { from, to, holdTo, shrink, index } = options;
  if (from || to || holdTo || shrink)
    throw new Refusal(
      'This file holds μ and Σ but no returns, so it has no dates to choose and nothing to shrink by.',
    );
  const indexed =
    index === undefined ? undefined : assetsOf(market, index === 'equal' ? columns : [...columns, index]);
  return { assets: assetsOf(market, columns), indexed, columns };
}

/** A market's estimates and frontiers. The page and the command both show this. */
export function solveMarket({ market, ...options }: MarketOptions & { market: Market }): SolvedMarket {
  const { columns: chosen = [...market.names.keys()], cap, quantity } = options;
  if (chosen.length < 2) throw new Refusal('Choose at least two assets.');
  const { assets, indexed, ...rest } =
    'dates' in market
      ? fromHistory({ ...market, quantity: quantity ?? market.quantity }, chosen, options)
      : fromFigures(market, chosen, options);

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
  const frontiers = traceFrontiers({ ...assets, correlation }, cap);
  return { ...rest, frontiers, repair, betas: indexed && betasOf(indexed, count) };
}
