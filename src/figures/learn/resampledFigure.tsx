import { mean } from 'd3';
import type { Simulation } from '../../core/market/simulation';
import { risk, type Moments } from '../../core/portfolio/moments';
import { optimumAt, type Path } from '../../core/portfolio/path';
import type { FigureSpec } from '../figureSpec';
import type { Domain, Frame, Tone } from '../parts/look';
import { Dot, Inside, Line, Names, Note, Plot, Tinted } from '../parts/marks';
import type { Label } from '../parts/placeLabels';
import { frontierLine } from '../plane/plane';
import { figuresOf, layOutPortfolios } from './showing';

const domain: Domain = { x: [0.05, 0.33], y: [-0.07, 0.36] };

/** More lines than this would hide the truth. */
const mostFrontiers = 30;

/**
 * What was estimated from many histories of one market, around the `truth` (Jobson and Korkie 1981; Broadie 1993).
 * With `portfolios`, it draws what each trial's portfolio promised and delivered.
 */
export function resampledFigure(truth: Path, trials: Simulation[], portfolios: boolean): FigureSpec {
  const groups = (portfolios ? (['delivered', 'promised'] as const) : []).map((side, k) => {
    const all = trials.map((trial) => trial[side]);
    const centre = { mean: mean(all, (one) => one.mean)!, variance: mean(all, risk)! ** 2 };
    const text = `${k ? 'Promised' : 'Delivered'} on average: ${figuresOf(centre, true)}`;
    return { all, centre, text, look: { tone: 'accent', hollow: k > 0 } as const };
  });
  const description = `The true frontier, and estimates from ${trials.length} histories.${groups.map(({ text }) => ` ${text}.`).join('')}`;

  function draw(frame: Frame) {
    const chart = layOutPortfolios(frame, domain, true);
    const lineOf = (path: Path) =>
      frontierLine(chart, path).map(({ x, y }): [number, number] => [chart.x.invert(x), chart.y.invert(y)]);
    const [trueLine, estimated] = [
      lineOf(truth),
      trials.slice(0, mostFrontiers).map(({ path }) => lineOf(path)),
    ];
    const nameAt = (line: number[][], text: string, tone: Tone): Label[] =>
      line.slice(-2, -1).map(([x, y]) => ({ key: text, x, y, text, tone, bold: true, essential: true }));
    const above = estimated.find((line) => line.some(([, y]) => y > optimumAt(truth, 1e-9).mean)) ?? [];
    const names = [
      ...nameAt(trueLine, 'True frontier', 'text'),
      ...nameAt(above, 'Estimated frontiers', 'accent'),
    ];
    return (
      <Plot chart={chart} description={description}>
        <Tinted index={1}>
          <Inside>
            {estimated.map((line, k) => (
              <Line key={k} points={line} tone="accent" weight={1.2} opacity={portfolios ? 0.2 : 0.55} />
            ))}
            <Line points={trueLine} tone="text" weight={3} />
          </Inside>
          <Names names={names} avoid={[trueLine, above]} />
        </Tinted>
        {groups.map(({ all, centre, text, look }, k) => (
          <Tinted key={text} index={k}>
            <Inside>
              {all.map((one, at) => (
                <Dot key={at} x={risk(one)} y={one.mean} {...look} shape="circle" radius={0.2} />
              ))}
              <Dot x={risk(centre)} y={centre.mean} {...look} shape="diamond" radius={0.6} />
            </Inside>
            <Dot x="right" y="bottom" dx={-0.4} dy={-1 - 1.4 * k} {...look} shape="diamond" />
            <Note x="right" y="bottom" dx={-1.1} dy={-1 - 1.4 * k} tone="accent" anchor="end" bold halo>
              {text}
            </Note>
          </Tinted>
        ))}
      </Plot>
    );
  }
  const figures = (one: Moments) => [100 * one.mean, 100 * risk(one)];
  const data = () => ({
    columns: ['History', 'Promised μ (%)', 'Promised σ (%)', 'Delivered μ (%)', 'Delivered σ (%)'],
    rows: trials.map(({ promised, delivered }, k) => [k + 1, ...figures(promised), ...figures(delivered)]),
  });
  return { id: 'resampled', title: 'Estimates around the truth', draw, data };
}
