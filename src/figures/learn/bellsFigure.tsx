import { min, range } from 'd3';
import type { FigureSpec } from '../figureSpec';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import { Area, Inside, Line, Names, Plot, Tinted } from '../parts/marks';
import { factorOf } from './showing';

const ratings: AxisSpec = { domain: [1, 6], title: 'Rating (stars)', ticks: range(1, 6), format: String };
const returns: AxisSpec = { domain: [-0.45, 0.6], title: 'Return in a year (%)', factor: 100 };

type Bell = { name: string; mu: number; sigma: number };

/** How likely each outcome is, as normal densities. The outcomes under `flop` are shaded. */
export function bellsFigure(bells: Bell[], money = false, flop?: number): FigureSpec {
  // A bell with no spread would be a line of endless height.
  const spreads = bells.map(({ sigma }) => Math.max(sigma, money ? 0.006 : 0.03));
  const y: AxisSpec = { domain: [0, 1.2 / min(spreads)!], title: 'How likely', ticks: [], categorical: true };
  const curves = bells.map(({ mu }, k) =>
    range(-4, 4.01, 1 / 24).map((z): [number, number] => [
      mu + z * spreads[k],
      Math.exp(-(z ** 2) / 2) / spreads[k],
    ]),
  );
  const write = (value: number) => formatShort(factorOf(money) * value);
  const summary = bells.map(({ name, mu, sigma }) => `${name}: ${write(mu)} ± ${write(sigma)}`).join('; ');
  const title = `How likely each ${money ? 'return' : 'rating'} is`;
  return {
    id: 'ratings',
    title,
    draw: (frame) => (
      <Plot chart={layOut(frame, money ? returns : ratings, y)} description={`${title}. ${summary}.`}>
        {bells.map(({ name, mu }, k) => (
          <Tinted key={k} index={k}>
            <Inside>
              <Area
                points={[[mu - 4 * spreads[k], 0], ...curves[k].filter(([x]) => x <= (flop ?? Infinity))]}
                tone="accent"
                opacity={flop === undefined ? 0.1 : 0.35}
              />
              <Line points={curves[k]} tone="accent" />
            </Inside>
            <Names
              names={[{ key: name, x: mu, y: 1 / spreads[k], text: name, tone: 'accent', bold: true }]}
              avoid={curves}
            />
          </Tinted>
        ))}
      </Plot>
    ),
    data: () => ({
      columns: ['Name', 'Reward μ', 'Risk σ'],
      rows: bells.map(({ name, mu, sigma }) => [name, mu, sigma]),
    }),
  };
}
