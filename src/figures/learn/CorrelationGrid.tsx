import { format, max } from 'd3';
import type { Chart } from '../parts/chart';
import { fitNames } from '../parts/fitNames';
import type { Frame } from '../parts/look';
import { Bar, layOutRows, Note, Plot, Tinted, type Extent } from '../parts/marks';
import { textWidth } from '../parts/textWidth';

/** Item i's correlation with item j fills the unit square at x = j, y = i. */
export function layOutCorrelationGrid(frame: Frame, names: string[]): Chart {
  const [width, height] = [frame.width / frame.size, frame.height / frame.size];
  const count = names.length - 1;
  const left =
    2.2 +
    Math.min(
      width / (count > 4 ? 4 : 2.5),
      max(names, (name) => textWidth(name, 1))!,
    );
  const [right, bottom] = [
    Math.max(0.2, width - left - 5 * count),
    Math.max(1.5, height - 3.4 * names.length),
  ];
  return layOutRows(frame, { domain: [0, count], categorical: true }, names.length, { left, right, bottom });
}

interface CorrelationGridProps {
  frame: Frame;
  names: string[];
  correlation: number[][];
  chosen?: number[];
}

/** The correlations below the diagonal: teal where two items move together, purple where they move apart. */
export function CorrelationGrid({ frame, names, correlation, chosen }: CorrelationGridProps) {
  const chart = layOutCorrelationGrid(frame, names);
  const [left, wide, high] = [chart.x(0), chart.x(1) - chart.x(0), chart.y(1)].map(
    (length) => length / frame.size,
  );
  const scale = Math.min(0.92, high / 1.1, wide / 2.3);
  const write = (rho: number) => format('.2~f')(rho).replace(wide < 3 ? /0(?=\.)/ : '', '');
  const cell = (i: number, j: number, gap: number): Extent => ({
    x: [j + gap / wide, j + 1 - gap / wide],
    y: [i + gap / high, i + 1 - gap / high],
  });
  return (
    <Plot chart={chart} axes={false} description={`Correlations of ${names.length} items.`}>
      {chosen && <Bar {...cell(chosen[0], chosen[1], -0.08)} tone="text" />}
      {fitNames(names, left - 2.1, scale).map((name, i) => (
        <g key={i}>
          <Note x="left" y={i + 0.5} dx={-0.4} anchor="end" scale={scale}>{`${name} ${i + 1}`}</Note>
          {i > 0 && <Note x={i - 0.5} y="bottom" dy={0.7} anchor="middle" scale={scale}>{`${i}`}</Note>}
          {correlation[i].slice(0, i).map((rho, j) => (
            <Tinted key={j} index={Number(rho < 0)}>
              <Bar {...cell(i, j, 0.06)} tone="surface" />
              <Bar {...cell(i, j, 0.06)} tone="accent" opacity={Math.abs(rho)} />
              <Note
                x={j + 0.5}
                y={i + 0.5}
                anchor="middle"
                scale={scale}
                tone={Math.abs(rho) > 0.65 ? 'background' : 'text'}
              >
                {scale > 0.65 ? write(rho) : ''}
              </Note>
            </Tinted>
          ))}
        </g>
      ))}
    </Plot>
  );
}
