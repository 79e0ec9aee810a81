import { format } from 'd3';
import { quadraticUtility, risk } from '../../../core/portfolio/moments';
import { sharpeRatio } from '../../../core/portfolio/sharpe';
import { landmarksOf, type Showing } from '../../../figures/learn/landmarks';
import { factorOf, unitOf } from '../../../figures/learn/PortfolioPlane';
import { NumbersTable } from '../../shared/NumbersTable';

/** The named portfolios side by side. */
export function Portfolios({ showing }: { showing: Showing }) {
  const { money, riskFree, b } = showing;
  const rows = Object.values(landmarksOf(showing)).map((one) => [
    one.name,
    ...[one.mean, risk(one), quadraticUtility(one, b)].map((value) => factorOf(money) * value),
    ...(money ? [one.variance > 1e-12 ? format('.3f')(sharpeRatio(one, riskFree)) : 'no risk'] : []),
  ]);
  if (!rows.length) return null;
  const columns = ['Portfolio', 'Reward', 'Risk', 'Utility', ...(money ? ['Sharpe'] : [])];
  return (
    <section>
      <h3>
        Portfolios <span className="aside">in {unitOf(money)}</span>
      </h3>
      <NumbersTable table={{ columns, rows }} label="Portfolios" />
    </section>
  );
}
