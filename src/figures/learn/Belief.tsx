import { range } from 'd3';
import type { Gaussian } from '../../core/estimators/gaussian';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Area, Dot, Inside, Line, Names, Plot } from '../parts/marks';

interface BeliefProps {
  frame: Frame;
  /** The two tastes, which are independent. */
  tastes: string[];
  /** Before any rating, then after each. */
  beliefs: Gaussian[];
}

/** A belief about two tastes, as the ellipse one standard deviation around its mean, inside the beliefs before it. */
export function Belief({ frame, tastes, beliefs }: BeliefProps) {
  const [x, y] = tastes.map((taste): AxisSpec => ({
    domain: [1, 5],
    title: `Taste for ${taste} (stars)`,
    ticks: [1, 2, 3, 4, 5],
    format: String,
  }));
  const ellipses = beliefs.map(({ mean, covariance }) =>
    range(0, 6.3, Math.PI / 32).map((turn): [number, number] => [
      mean[0] + Math.sqrt(covariance[0][0]) * Math.cos(turn),
      mean[1] + Math.sqrt(covariance[1][1]) * Math.sin(turn),
    ]),
  );
  const { mean, covariance } = beliefs.at(-1)!;
  const summary = tastes.map(
    (taste, k) => `${taste} ${formatShort(mean[k])} ± ${formatShort(Math.sqrt(covariance[k][k]))}`,
  );
  const [[priorX, priorY], best] = [ellipses[0][24], { x: mean[0], y: mean[1], tone: 'accent' } as const];
  return (
    <Plot
      chart={layOut(frame, x, y)}
      description={`The belief about a viewer’s taste: ${summary.join(', ')}.`}
    >
      <Inside>
        {ellipses.map((points, k) => (
          <Line key={k} points={points} tone="faint" weight={1} opacity={k ? 0.4 : 1} />
        ))}
        <Area points={ellipses.at(-1)!} tone="accent" opacity={0.14} />
        <Line points={ellipses.at(-1)!} tone="accent" />
      </Inside>
      <Names
        names={[
          { key: 'now', ...best, text: 'Best guess', bold: true },
          { key: 'prior', x: priorX, y: priorY, text: 'Before any rating', tone: 'muted' },
        ]}
      />
      <Dot {...best} shape="circle" />
    </Plot>
  );
}
