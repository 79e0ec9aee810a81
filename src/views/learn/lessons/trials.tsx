import { mean } from 'd3';
import { simulatedRate, trialsOf, truth, type Method } from '../../../core/market/simulation';
import { risk, type Moments } from '../../../core/portfolio/moments';
import { sharpeRatio } from '../../../core/portfolio/sharpe';
import { solvePath } from '../../../core/portfolio/solve';
import { Resampled, type ResampledProps } from '../../../figures/learn/Resampled';
import type { Domain } from '../../../figures/parts/look';
import { PageFigure } from '../../shared/figure/PageFigure';
import { live, tex } from './lesson';

export const sharpe = (moments: Moments) => sharpeRatio(moments, simulatedRate);
export const trueFrontier = solvePath(truth, true)!;

/** Over all the histories. */
export const average = (method: Method, side: 'promised' | 'delivered', measure = sharpe) =>
  mean(trialsOf(method), (trial) => measure(trial[side]))!;

/** With three decimals, as the lessons turn on gaps that two would hide. */
export const sharpeLines = (method: Method) => [
  tex`\text{Sharpe ratio promised: } ${live(average(method, 'promised'), 3)}`,
  tex`\text{delivered: } ${live(average(method, 'delivered'), 3)}`,
];

const domain: Domain = { x: [0.05, 0.33], y: [-0.07, 0.36] };

export function ResampledFigure({
  method,
  portfolios,
}: { method: Method } & Pick<ResampledProps, 'portfolios'>) {
  const trials = trialsOf(method);
  return (
    <PageFigure
      id="resampled"
      title="Estimates around the truth"
      draw={(frame) => (
        <Resampled
          frame={frame}
          domain={domain}
          truth={trueFrontier}
          trials={trials}
          portfolios={portfolios}
        />
      )}
      data={() => ({
        columns: ['History', 'Promised μ (%)', 'Promised σ (%)', 'Delivered μ (%)', 'Delivered σ (%)'],
        rows: trials.map(({ promised, delivered }, k) => [
          k + 1,
          ...[promised, delivered].flatMap((one) => [100 * one.mean, 100 * risk(one)]),
        ]),
      })}
    />
  );
}
