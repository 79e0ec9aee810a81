import { max, min, scaleUtc, utcFormat } from 'd3';
import type { MarketPortfolio } from '../../../core/market/portfolios';
import type { DatedReturns } from '../../../core/market/returns';
import type { SolvedMarket } from '../../../core/market/solveMarket';
import { LineChart } from '../../../figures/LineChart';
import type { Frame } from '../../../figures/parts/look';
import { heldFinding, marketBasis, noMaximumSharpe } from '../../../reports/market';
import { PageFigure } from '../../shared/figure/PageFigure';
import { RiskFree, Short } from '../controls';
import { BetasFigure } from '../figures/BetasFigure';
import { portfolioLines } from '../figures/portfolioLines';
import { LayeredPlane, offeredLayers } from '../sandbox/LayeredPlane';
import type { Edit } from '../scene';
import type { MarketChoice } from './choice';
import { chosenMix, setMarketView, setMix } from './state';
import css from '../learn.module.css';
import sandboxCss from '../sandbox/sandbox.module.css';

interface MarketFiguresProps {
  solved: SolvedMarket;
  portfolios: MarketPortfolio[];
  choice: MarketChoice;
}

/** The figure that a market was solved for, with its sliders. */
export function MarketFigures({ solved, portfolios, choice }: MarketFiguresProps) {
  const { frontiers, columns, held, betas } = solved;
  const { view, name } = choice;
  const { layers, riskFree } = view;
  const offered = offeredLayers(layers, true, true);
  const showing = {
    ...view,
    ...chosenMix(choice, columns),
    frontiers,
    money: true,
    layers: offered.filter((layer) => layers.includes(layer)),
  };
  const edit: Edit = ({ weights, typed, ...change }) =>
    weights && !('short' in change) ? setMix({ weights, typed }, columns) : setMarketView(change);
  const basis = `${name}: ${marketBasis(solved)}`;
  if (!held && !betas) {
    return (
      <LayeredPlane
        showing={showing}
        edit={edit}
        offered={offered}
        layers={layers}
        onLayers={(chosen) => setMarketView({ layers: chosen })}
        subject={`${basis} ${frontiers.mu[0]}`}
        caption={`Reward and risk. ${basis}`}
      />
    );
  }
  return (
    <div className={css.stage} data-stage>
      <div className={css.figures}>
        {held && (
          <Growth
            held={held}
            portfolios={portfolios}
            finding={heldFinding(solved, portfolios, riskFree)}
            basis={basis}
          />
        )}
        {betas && (
          <BetasFigure
            betas={betas}
            riskFree={riskFree}
            heading={
              <p>
                Betas against {betas.index.name}. An asset above the line earned more than its beta explains.
              </p>
            }
            caption={`The security market line. ${basis}`}
          />
        )}
      </div>
      {held && portfolios[0].id !== 'maximumSharpe' && <p className="well">{noMaximumSharpe}</p>}
      <div className={css.sliders}>
        <RiskFree scene={showing} edit={edit} />
        {held && !frontiers.capped && <Short scene={showing} edit={edit} />}
      </div>
    </div>
  );
}

interface GrowthProps {
  held: DatedReturns;
  portfolios: MarketPortfolio[];
  finding?: string;
  basis: string;
}

function Growth({ held, portfolios, finding, basis }: GrowthProps) {
  const dates = [held.from, ...held.ends];
  const at = dates.map((date) => Date.parse(date));
  const lines = portfolios.map((one) => ({ ...portfolioLines[one.id], values: one.held!.growth }));
  const values = lines.flatMap((line) => line.values);
  const [low, high] = [min(values)!, max(values)!];
  const log = low > 0 && high > 10 * low;
  function draw(frame: Frame) {
    const ticks = scaleUtc([at[0], at[at.length - 1]], [0, 1]).ticks(
      Math.max(2, frame.width / frame.size / 12),
    );
    const form = ticks.some((tick) => tick.getUTCDate() > 1)
      ? '%Y-%m-%d'
      : ticks.some((tick) => tick.getUTCMonth())
        ? '%b %Y'
        : '%Y';
    return (
      <LineChart
        frame={frame}
        description="What 1 grows to in the held-out period."
        at={at}
        lines={lines}
        level={1}
        x={{ ticks: ticks.map(Number), format: (time) => utcFormat(form)(new Date(time)), categorical: true }}
        y={{ title: 'What 1 grows to', ...(log && { log, domain: [low / 1.1, high * 1.1] }) }}
      />
    );
  }
  return (
    <PageFigure
      id="growth"
      title="Growth in the held-out period"
      heading={<p className={sandboxCss.finding}>{finding}</p>}
      caption={`${finding} Fitted on ${basis}`}
      draw={draw}
      data={() => ({
        columns: ['Date', ...lines.map(({ name }) => name)],
        rows: dates.map((date, k) => [date, ...lines.map(({ values }) => values[k] ?? '')]),
      })}
    />
  );
}
