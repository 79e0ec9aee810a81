import { portfolioNames, type PortfolioId } from '../../../core/market/portfolios';
import type { Series } from '../../../figures/LineChart';

const looks: Partial<Record<PortfolioId, Partial<Series>>> = {
  sharpe: { tone: 'accent', bold: true },
  minimum: { tone: 'faint' },
  mix: { tone: 'muted', dash: 'dashed' },
};

/** A portfolio's line, which looks the same in the lessons and in a market. */
export const portfolioLine = (id: PortfolioId, values: number[]): Series => ({
  name: portfolioNames[id],
  values,
  tone: 'text',
  ...looks[id],
});
