import { range } from 'd3';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, layOut } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Frame } from '../parts/look';
import { placeLabels } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { Curve } from '../plane/Curves';
import { tinted } from './tint';

export interface Bell {
  name: string;
  mu: number;
  sigma: number;
}

/** A bell with no spread would be a line of endless height. */
const leastSigma = 0.03;

/** How likely each rating is, as normal densities. The ratings under `flop` are shaded. */
export function Bells({ frame, bells, flop }: { frame: Frame; bells: Bell[]; flop?: number }) {
  const spreads = bells.map(({ sigma }) => Math.max(sigma, leastSigma));
  const chart = layOut(
    frame,
    { domain: [1, 6], title: 'Rating (stars)', ticks: [1, 2, 3, 4, 5], format: String },
    { domain: [0, 1.2 / Math.min(...spreads)], title: 'How likely', ticks: [], categorical: true },
  );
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
  const summary = bells.map(({ name, mu, sigma }) => `${name}: ${formatShort(mu)} ± ${formatShort(sigma)}`);
  return (
    <Figure frame={frame} description={`How likely each rating is. ${summary.join('; ')}.`}>
      <Axes chart={chart} />
      {curves.map(({ line, area }, k) => {
        const own = tinted(frame, k);
        return (
          <g key={k}>
            <Clipped chart={chart}>
              <path d={area} fill={own.palette.accent} opacity={flop ? 0.35 : 0.1} />
              <Curve frame={own} along={line} tone="accent" />
            </Clipped>
            <Labels frame={own} labels={labels.filter(({ key }) => key === bells[k].name)} />
          </g>
        );
      })}
    </Figure>
  );
}
