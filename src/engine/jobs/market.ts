import { traceFrontiers, type Assets, type Frontiers } from '../../core/market/frontiers';
import {
  estimateAssets,
  solvableCorrelation,
  usualWindow,
  type DateWindow,
  type Market,
  type Reading,
  type Sample,
} from '../../core/market/market';

interface MarketInput extends Partial<DateWindow> {
  market: Market;
  reading?: Reading;
}

/** A market's frontiers over a window of dates. */
export function solveMarket({ market, from, to, reading }: MarketInput): {
  frontiers: Frontiers;
  shrinkage: number;
  sample?: Sample;
} {
  const { sample, ...assets }: Assets & { sample?: Sample } =
    'dates' in market
      ? estimateAssets(
          { ...market, reading: reading ?? market.reading },
          { from: from ?? usualWindow(market).from, to: to ?? usualWindow(market).to },
        )
      : market;
  const { correlation, shrinkage } = solvableCorrelation(assets.correlation);
  return { frontiers: traceFrontiers({ ...assets, correlation }), shrinkage, sample };
}
