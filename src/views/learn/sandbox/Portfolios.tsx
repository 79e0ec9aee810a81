import { quadraticUtility, risk } from '../../../core/portfolio/moments';
import { namedPortfolios, type Showing } from '../../../figures/learn/namedPortfolios';
import { factorOf, unitOf } from '../../../figures/learn/planeLayout';
import { sharpeText } from '../../../reports/market';
import { NumbersTable } from '../../shared/Table';

/** The named portfolios side by side. */
export function Portfolios({ showing }: { showing: Showing }) {
  const { money, riskFree, b } = showing;
  const rows = Object.values(namedPortfolios(showing)).map((one) => [
    one.name,
    ...[one.mean, risk(one), quadraticUtility(one, b)].map((value) => factorOf(money) * value),
    ...(money ? [sharpeText(one, riskFree)] : []),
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
