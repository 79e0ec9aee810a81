import { range } from 'd3';
import type { FigureSpec } from '../figureSpec';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import { Area, Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';

const axisOf = (taste: string): AxisSpec => ({
  domain: [1, 5],
  title: `Taste for ${taste} (stars)`,
  ticks: range(1, 6),
  format: String,
});

/** What is believed of each of two independent tastes, after `count` ratings. */
type Belief = { count: number; mu: number; sigma: number }[];

/** The last belief as the ellipse one standard deviation around its mean, inside the beliefs before it. */
export function beliefFigure(tastes: string[], beliefs: Belief[]): FigureSpec {
  const ellipses = beliefs.map(([x, y]) =>
    range(0, 6.3, Math.PI / 32).map((turn): [number, number] => [
      x.mu + x.sigma * Math.cos(turn),
      y.mu + y.sigma * Math.sin(turn),
    ]),
  );
  const last = beliefs.at(-1)!;
  const summary = last.map(({ mu, sigma }, k) => `${tastes[k]} ${formatShort(mu)} ± ${formatShort(sigma)}`);
  const [x, y] = ellipses[0][24];
  const best: Label = {
    key: 'now',
    x: last[0].mu,
    y: last[1].mu,
    text: 'Best guess',
    tone: 'accent',
    bold: true,
  };
  const title = 'The belief about a viewer’s taste';
  return {
    id: 'belief',
    title,
    draw: (frame) => (
      <Plot
        chart={layOut(frame, axisOf(tastes[0]), axisOf(tastes[1]))}
        description={`${title}: ${summary.join(', ')}.`}
      >
        <Inside>
          {ellipses.map((points, k) => (
            <Line key={k} points={points} tone="faint" weight={1} opacity={k ? 0.4 : 1} />
          ))}
          <Area points={ellipses.at(-1)!} tone="accent" opacity={0.14} />
          <Line points={ellipses.at(-1)!} tone="accent" />
        </Inside>
        <Names names={[best, { key: 'prior', x, y, text: 'Before any rating', tone: 'muted' }]} />
        <Dot x={best.x} y={best.y} tone="accent" shape="circle" />
      </Plot>
    ),
    data: () => ({
      columns: tastes.flatMap((taste) => [`Rated ${taste}`, `μ of ${taste}`, `σ of ${taste}`]),
      rows: beliefs.map((belief) => belief.flatMap(({ count, mu, sigma }) => [count, mu, sigma])),
    }),
  };
}
