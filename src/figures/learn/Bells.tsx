import { range } from 'd3';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Area, Inside, Line, Names, Plot, Tinted } from '../parts/marks';

export interface Bell {
  name: string;
  mu: number;
  sigma: number;
}

/** The axis of outcomes. A bell with no spread would be a line of endless height, so it gets the `least`. */
const outcomes = {
  rating: {
    least: 0.03,
    axis: { domain: [1, 6], title: 'Rating (stars)', ticks: [1, 2, 3, 4, 5], format: String },
  },
  return: { least: 0.006, axis: { domain: [-0.45, 0.6], title: 'Return in a year (%)', factor: 100 } },
} satisfies Record<string, { least: number; axis: AxisSpec }>;

export interface BellsProps {
  bells: Bell[];
  outcome?: keyof typeof outcomes;
  /** The outcomes under this are shaded. */
  flop?: number;
}

/** How likely each outcome is, as normal densities. */
export function Bells({ frame, bells, outcome = 'rating', flop }: BellsProps & { frame: Frame }) {
  const { least, axis } = outcomes[outcome];
  const { factor = 1 }: AxisSpec = axis;
  const spreads = bells.map(({ sigma }) => Math.max(sigma, least));
  const chart = layOut(frame, axis, {
    domain: [0, 1.2 / Math.min(...spreads)],
    title: 'How likely',
    ticks: [],
    categorical: true,
  });
  const curves = bells.map(({ mu }, k) =>
    range(-4, 4.01, 1 / 24).map((z): [number, number] => [
      mu + z * spreads[k],
      Math.exp(-(z ** 2) / 2) / spreads[k],
    ]),
  );
  const summary = bells.map(
    ({ name, mu, sigma }) => `${name}: ${formatShort(factor * mu)} ± ${formatShort(factor * sigma)}`,
  );
  return (
    <Plot chart={chart} description={`How likely each ${outcome} is. ${summary.join('; ')}.`}>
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
  );
}
