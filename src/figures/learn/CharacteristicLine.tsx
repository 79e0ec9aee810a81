import { Axes, Clipped } from '../parts/Axes';
import { formatShort, layOut } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { placeLabels } from '../parts/placeLabels';
import { graphOf, labelAlong } from './labelAlong';

interface CharacteristicLineProps {
  frame: Frame;
  /** How far each return was from its mean. */
  months: { market: number; stock: number }[];
  beta: number;
}

/** A stock's returns against the market's, and the line that fits them best. */
export function CharacteristicLine({ frame, months, beta }: CharacteristicLineProps) {
  const chart = layOut(
    frame,
    { domain: [-0.12, 0.12], title: 'The market’s surprise in a month (%)', factor: 100 },
    { domain: [-0.36, 0.36], title: 'The stock’s surprise (%)', factor: 100 },
  );
  const points = months.map(({ market, stock }) => ({ x: chart.x(market), y: chart.y(stock) }));
  const fitted = graphOf(chart, (market) => beta * market);
  const labels = placeLabels(
    frame,
    labelAlong(chart, fitted, 0.95, `Slope β = ${formatShort(beta)}`, 'accent').map((label) => ({
      ...label,
      key: 'slope',
      bold: true,
    })),
    { bounds: chart.box, obstacles: [], lines: [...points, ...fitted] },
  );
  return (
    <Figure
      frame={frame}
      description={`A stock against the market in ${months.length} months. The slope β is ${formatShort(beta)}.`}
    >
      <Axes chart={chart} />
      <Clipped chart={chart}>
        {points.map((point, k) => (
          <Mark key={k} frame={frame} {...point} tone="muted" radius={0.24} />
        ))}
        <Curve frame={frame} along={fitted} tone="accent" weight={3} />
      </Clipped>
      <Labels frame={frame} labels={labels} />
    </Figure>
  );
}
