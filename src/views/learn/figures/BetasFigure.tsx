import type { ReactNode } from 'react';
import { alphaOf } from '../../../core/market/capm';
import { SecurityMarketLine, type SecurityMarketLineProps } from '../../../figures/learn/SecurityMarketLine';
import { PageFigure } from '../../shared/figure/PageFigure';

export function BetasFigure({
  heading,
  caption,
  ...line
}: SecurityMarketLineProps & { heading?: ReactNode; caption?: string }) {
  const { betas, riskFree } = line;
  return (
    <PageFigure
      id="security-market-line"
      title="The security market line"
      heading={heading}
      caption={caption}
      draw={(frame) => <SecurityMarketLine frame={frame} {...line} />}
      data={() => ({
        columns: ['Name', 'Beta β', 'Reward μ (% a year)', 'Alpha α (% a year)'],
        rows: betas.assets.map((one) => [
          one.name,
          one.beta,
          100 * one.mu,
          100 * alphaOf(one, betas.index.mu, riskFree),
        ]),
      })}
    />
  );
}
