import type { FigureSpec } from '../figureSpec';
import { formatShort, layOut, type AxisSpec } from '../parts/chart';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';

const x: AxisSpec = { domain: [-0.12, 0.12], title: 'The market’s surprise in a month (%)', factor: 100 };
const y: AxisSpec = { domain: [-0.36, 0.36], title: 'The stock’s surprise (%)', factor: 100 };

/** How far a stock's and the market's returns were from their means, and the line that fits them best. */
export function betaFigure(months: { market: number; stock: number }[], beta: number): FigureSpec {
  const [title, text] = ['A stock against the market', `Slope β = ${formatShort(beta)}`];
  const fitted = x.domain.map((market): [number, number] => [market, beta * market]);
  const slope: Label = { key: 'slope', x: 0.1, y: beta * 0.1, text, tone: 'accent', bold: true };
  return {
    id: 'beta',
    title,
    draw: (frame) => (
      <Plot chart={layOut(frame, x, y)} description={`${title} in ${months.length} months. ${text}.`}>
        <Inside>
          {months.map(({ market, stock }, k) => (
            <Dot key={k} x={market} y={stock} tone="muted" radius={0.24} />
          ))}
          <Line points={fitted} tone="accent" weight={3} />
        </Inside>
        <Names names={[slope]} avoid={[fitted]} />
      </Plot>
    ),
    data: () => ({
      columns: ['Month', 'Market (%)', 'Stock (%)'],
      rows: months.map(({ market, stock }, k) => [k + 1, 100 * market, 100 * stock]),
    }),
  };
}
