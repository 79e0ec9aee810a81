import { portfolioNames, type PortfolioId } from '../../../core/market/portfolios';
import type { Series } from '../../../figures/LineChart';

/** How each portfolio's line looks, in the lessons and in a market. */
export const portfolioLines: Record<PortfolioId, Omit<Series, 'values'>> = {
  maximumSharpe: { name: portfolioNames.maximumSharpe, tone: 'accent', bold: true },
  minimumVariance: { name: portfolioNames.minimumVariance, tone: 'faint' },
  equal: { name: portfolioNames.equal, tone: 'text' },
  mix: { name: portfolioNames.mix, tone: 'muted', dash: 'dashed' },
};
