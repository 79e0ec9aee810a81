import { extent, utcFormat, utcTicks } from 'd3';
import type { NamedPortfolio } from '../../../core/market/portfolios';
import type { DatedReturns } from '../../../core/market/returns';
import type { FigureSpec } from '../../../figures/figureSpec';
import { securityMarketFigure } from '../../../figures/learn/securityMarketFigure';
import { LineChart } from '../../../figures/LineChart';
import type { Frame, Range } from '../../../figures/parts/look';
import { heldFinding, marketBasis, noMaximumSharpe } from '../../../reports/market';
import { PageFigure } from '../../shared/figure/PageFigure';
import { Short } from '../controls';
import { portfolioLine } from '../figures/portfolioLines';
import { LayeredPlane } from '../sandbox/LayeredPlane';
import { Staged } from '../Staged';
import { RiskFree } from '../variables';
import type { ShownMarket } from './state';

function growthFigure(held: DatedReturns, portfolios: NamedPortfolio[]): FigureSpec {
  const dates = [held.from, ...held.ends];
  const at = dates.map((date) => Date.parse(date));
  const lines = portfolios.map((one) => portfolioLine(one.id, one.held!.growth));
  const [low, high] = extent(lines.flatMap(({ values }) => values)) as Range;
  const log = low > 0 && high > 10 * low;
  const y = { title: 'What 1 grows to', ...(log && { log, domain: [low / 1.1, high * 1.1] as Range }) };
  function draw(frame: Frame) {
    const ticks = utcTicks(new Date(at[0]), new Date(at.at(-1)!), Math.max(2, frame.width / frame.size / 12));
    const monthly = ticks.some((tick) => tick.getUTCMonth()) ? '%b %Y' : '%Y';
    const write = utcFormat(ticks.some((tick) => tick.getUTCDate() > 1) ? '%Y-%m-%d' : monthly);
    const x = {
      ticks: ticks.map(Number),
      format: (time: number) => write(new Date(time)),
      categorical: true,
    };
    return (
      <LineChart
        {...{ frame, at, lines, x, y }}
        description="What 1 grows to in the held-out period."
        level={1}
      />
    );
  }
  const data = () => ({
    columns: ['Date', ...lines.map(({ name }) => name)],
    rows: dates.map((date, k) => [date, ...lines.map(({ values }) => values[k] ?? '')]),
  });
  return { id: 'growth', title: 'Growth in the held-out period', draw, data };
}

/** The figure that a market was solved for, with its sliders. */
export function MarketFigures({ solved, stage, listed, name }: ShownMarket & { name: string }) {
  const { held, betas } = solved;
  const { frontiers, portfolios, riskFree } = stage;
  const basis = `${name}: ${marketBasis(solved)}`;
  if (!held && !betas)
    return (
      <LayeredPlane
        {...stage}
        subject={`${basis} ${frontiers.mu[0]}`}
        caption={`Reward and risk. ${basis}`}
      />
    );
  const finding = held
    ? heldFinding(held, portfolios, riskFree)
    : `Betas against ${betas!.index.name}. An asset above the line earned more than its beta explains.`;
  const figure = (
    <PageFigure
      {...(held ? growthFigure(held, listed) : securityMarketFigure(betas!, riskFree))}
      heading={<p className="lede">{finding}</p>}
      caption={held ? `${finding} Fitted on ${basis}` : `The security market line. ${basis}`}
    />
  );
  return (
    <Staged stage={stage} figures={figure} controls={held ? [RiskFree, Short] : [RiskFree]}>
      {held && !portfolios.sharpe && <p className="well">{noMaximumSharpe}</p>}
    </Staged>
  );
}
