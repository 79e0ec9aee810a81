import { project, type Gaussian } from '../../core/estimators/gaussian';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, layOut } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { placeLabels } from '../parts/placeLabels';
import { round } from '../parts/Text';

interface BeliefProps {
  frame: Frame;
  /** The two tastes, which are independent. */
  tastes: string[];
  /** Before any rating, then after each. */
  beliefs: Gaussian[];
}

/** A belief about two tastes, as the ellipse one standard deviation around its mean, inside the beliefs before it. */
export function Belief({ frame, tastes, beliefs }: BeliefProps) {
  const { palette, size } = frame;
  const [x, y] = tastes.map((taste) => ({
    domain: [1, 5] as [number, number],
    title: `Taste for ${taste} (stars)`,
    ticks: [1, 2, 3, 4, 5],
    format: String,
  }));
  const chart = layOut(frame, x, y);
  const ellipses = beliefs.map((belief) => {
    const [across, up] = [project(belief, [1, 0]), project(belief, [0, 1])];
    const [cx, cy] = [chart.x(across.mu), chart.y(up.mu)].map(round);
    return {
      cx,
      cy,
      rx: round(chart.x(across.mu + across.sigma) - cx),
      ry: round(cy - chart.y(up.mu + up.sigma)),
    };
  });
  const [first, now] = [ellipses[0], ellipses[ellipses.length - 1]];
  const labels = placeLabels(
    frame,
    [
      { key: 'now', x: now.cx, y: now.cy, text: 'Best guess', tone: 'accent', bold: true },
      {
        key: 'prior',
        x: first.cx - 0.7 * first.rx,
        y: first.cy - 0.7 * first.ry,
        text: 'Before any rating',
        tone: 'muted',
      },
    ],
    { bounds: chart.box, obstacles: [] },
  );
  const { mean, covariance } = beliefs[beliefs.length - 1];
  const summary = tastes.map(
    (taste, k) => `${taste} ${formatShort(mean[k])} ± ${formatShort(Math.sqrt(covariance[k][k]))}`,
  );
  return (
    <Figure frame={frame} description={`The belief about a viewer’s taste: ${summary.join(', ')}.`}>
      <Axes chart={chart} />
      <Clipped chart={chart}>
        <g fill="none" stroke={palette.faint} strokeWidth={round(size / 13)}>
          {ellipses.map((ellipse, k) => (
            <ellipse key={k} {...ellipse} opacity={k ? 0.4 : 1} />
          ))}
        </g>
        <ellipse
          {...now}
          fill={palette.accent}
          fillOpacity={0.14}
          stroke={palette.accent}
          strokeWidth={round(size / 6)}
        />
      </Clipped>
      <Labels frame={frame} labels={labels} />
      <Mark frame={frame} x={now.cx} y={now.cy} tone="accent" shape="circle" />
    </Figure>
  );
}
