import { formatShort, layOut } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';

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
  const slope = formatShort(beta);
  const fitted = [-0.12, 0.12].map((market): [number, number] => [market, beta * market]);
  return (
    <Plot
      chart={chart}
      description={`A stock against the market in ${months.length} months. The slope β is ${slope}.`}
    >
      <Inside>
        {months.map(({ market, stock }, k) => (
          <Dot key={k} x={market} y={stock} tone="muted" radius={0.24} />
        ))}
        <Line points={fitted} tone="accent" weight={3} />
      </Inside>
      <Names
        names={[
          { key: 'slope', x: 0.1, y: beta * 0.1, text: `Slope β = ${slope}`, tone: 'accent', bold: true },
        ]}
        avoid={[fitted]}
      />
    </Plot>
  );
}
