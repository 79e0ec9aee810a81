import { range } from 'd3';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Frame } from '../parts/look';
import { placeLabels } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { tinted } from './tint';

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
  const curves = bells.map(({ mu }, k) => {
    const at = (rating: number) => ({
      x: chart.x(rating),
      y: chart.y(Math.exp(-(((rating - mu) / spreads[k]) ** 2) / 2) / spreads[k]),
    });
    const ratings = range(-48, 49).map((step) => mu + (step / 12) * spreads[k]);
    const area = (end: number) => {
      const points = [...ratings.filter((rating) => rating < end), end].map(at);
      const outline = points.map(({ x, y }) => `${round(x)} ${round(y)}`).join('L');
      return `M${outline}V${round(chart.box.bottom)}H${round(points[0].x)}Z`;
    };
    return { peak: at(mu), line: ratings.map(at), area: area(flop ?? mu + 4 * spreads[k]) };
  });
  const labels = placeLabels(
    frame,
    bells.map(({ name }, k) => ({ key: name, ...curves[k].peak, text: name, tone: 'accent', bold: true })),
    { bounds: chart.box, obstacles: [], lines: curves.flatMap(({ line }) => line) },
  );
  const summary = bells.map(
    ({ name, mu, sigma }) => `${name}: ${formatShort(factor * mu)} ± ${formatShort(factor * sigma)}`,
  );
  return (
    <Figure frame={frame} description={`How likely each ${outcome} is. ${summary.join('; ')}.`}>
      <Axes chart={chart} />
      {curves.map(({ line, area }, k) => {
        const own = tinted(frame, k);
        return (
          <g key={k}>
            <Clipped chart={chart}>
              <path d={area} fill={own.palette.accent} opacity={flop === undefined ? 0.1 : 0.35} />
              <Curve frame={own} along={line} tone="accent" />
            </Clipped>
            <Labels frame={own} labels={labels.filter(({ key }) => key === bells[k].name)} />
          </g>
        );
      })}
    </Figure>
  );
}
