import { mean } from 'd3';
import type { Simulation } from '../../core/market/simulation';
import { risk, type Moments } from '../../core/portfolio/moments';
import type { Path } from '../../core/portfolio/path';
import { Axes, Clipped } from '../parts/Axes';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { boxAround, labelScale, placeLabels } from '../parts/placeLabels';
import { Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { frontierLine, pointOf } from '../plane/plane';
import { labelAlong } from './labelAlong';
import { figuresOf, layOutPortfolios } from './planeLayout';
import { tinted } from '../parts/tint';

export interface ResampledProps {
  domain: Domain;
  /** The frontier of the true μ and Σ. */
  truth: Path;
  trials: Simulation[];

  /** Draws what each trial's portfolio promised and delivered. */
  portfolios?: boolean;
}

/** More lines than this would hide the truth. */
const mostFrontiers = 30;

const centreOf = (all: Moments[]): Moments => ({
  mean: mean(all, (one) => one.mean)!,
  variance: mean(all, risk)! ** 2,
});

/** What was estimated from many histories of one market, around the truth (Jobson and Korkie 1981; Broadie 1993). */
export function Resampled({ frame, domain, truth, trials, portfolios }: ResampledProps & { frame: Frame }) {
  const chart = layOutPortfolios(frame, domain, true);
  const seeming = tinted(frame, 1);
  const trueLine = frontierLine(chart, truth);
  const estimated = trials.slice(0, mostFrontiers).map(({ path }) => frontierLine(chart, path));
  const groups = (portfolios ? (['promised', 'delivered'] as const) : []).map((side) => {
    const all = trials.map((trial) => trial[side]);
    const centre = centreOf(all);
    return {
      key: side,
      own: side === 'promised' ? seeming : frame,
      hollow: side === 'promised',
      points: all.map((one) => pointOf(chart, one)),
      ...pointOf(chart, centre),
      text: `${side === 'promised' ? 'Promised' : 'Delivered'} on average: ${figuresOf(centre, true)}`,
    };
  });
  const sample = estimated.find(
    (line) => line.length > 1 && line[line.length - 1].y < trueLine[trueLine.length - 1].y,
  );
  const { size } = frame;
  const keyLeft =
    chart.box.right - Math.max(0, ...groups.map(({ text }) => textWidth(text, size * labelScale, true)));
  const keyRow = (k: number) => chart.box.bottom - size * 1.4 * (groups.length - k - 0.3);
  const labels = placeLabels(
    frame,
    [
      ...labelAlong(chart, trueLine, 0.98, 'True frontier', 'text'),
      ...labelAlong(chart, sample ?? [], 0.98, 'Estimated frontiers', 'accent'),
    ].map((label) => ({ ...label, bold: true, essential: true })),
    {
      bounds: chart.box,
      obstacles: [...trueLine, ...groups.flatMap(({ points }) => points)].map((point) =>
        boxAround(point, size * 0.2),
      ),
      lines: estimated.flat(),
    },
  );
  return (
    <Figure
      frame={frame}
      description={`The true frontier, and estimates from ${trials.length} histories.${groups.map(({ text }) => ` ${text}.`).join('')}`}
    >
      <Axes chart={chart} />
      <Clipped chart={chart}>
        {estimated.map((line, k) => (
          <Curve
            key={k}
            frame={seeming}
            along={line}
            tone="accent"
            weight={1.2}
            opacity={portfolios ? 0.2 : 0.55}
          />
        ))}
        <Curve frame={frame} along={trueLine} tone="text" weight={3} />
        {groups.map(({ key, own, hollow, points, x, y }) => (
          <g key={key}>
            {points.map((point, k) => (
              <Mark
                key={k}
                frame={own}
                {...point}
                tone="accent"
                shape="circle"
                radius={0.2}
                hollow={hollow}
              />
            ))}
            <Mark frame={own} x={x} y={y} tone="accent" shape="diamond" radius={0.6} hollow={hollow} />
          </g>
        ))}
      </Clipped>
      <Labels frame={seeming} labels={labels} />
      {groups.map(({ key, own, hollow, text }, k) => (
        <g key={key}>
          <Mark
            frame={own}
            x={keyLeft - size * 0.7}
            y={keyRow(k)}
            tone="accent"
            shape="diamond"
            hollow={hollow}
          />
          <Text frame={own} x={keyLeft} y={keyRow(k)} tone="accent" scale={labelScale} bold halo>
            {text}
          </Text>
        </g>
      ))}
    </Figure>
  );
}
