import type { HeldOutResult } from '../core/policies/casePanel';
import { sides } from '../core/portfolio/switch';
import { Figure } from './parts/Figure';
import type { Frame } from './parts/look';
import { Mark } from './parts/Mark';
import { round, Text } from './parts/Text';
import { fitText } from './parts/textWidth';

/** For each measure, what the two lists scored on the held-out data, from 0 to 1. */
export function HeldOutBars({ frame, results }: { frame: Frame; results: HeldOutResult[] }) {
  const { width, height, size, palette } = frame;
  const column = (width + size) / results.length;
  const row = (height - size * 1.4) / 2;
  const [indent, length] = [size * 1.1, column - size * 4.7];
  const description = results
    .map(
      (result) =>
        `${result.measure}: ${sides.map((side) => `${side} ${result[side].toFixed(2)}`).join(', ')}`,
    )
    .join('. ');
  return (
    <Figure frame={frame} description={`Held-out results. ${description}.`}>
      {results.map((result, k) => (
        <g key={result.measure} transform={`translate(${round(k * column)} 0)`}>
          <Text frame={frame} x={0} y={size * 0.6} tone="muted" scale={0.92}>
            {fitText(result.measure, column - size / 2, size * 0.92)}
          </Text>
          {sides.map((side, line) => {
            const middle = size * 1.4 + (line + 0.5) * row;
            const bar = {
              x: round(indent),
              y: round(middle - size * 0.3),
              height: round(size * 0.6),
              rx: round(size / 8),
            };
            return (
              <g key={side}>
                <Mark frame={frame} x={size * 0.4} y={middle} tone={side} radius={0.3} />
                <rect {...bar} width={round(length)} fill={palette.grid} />
                <rect {...bar} width={round(length * result[side])} fill={palette[side]} />
                <Text frame={frame} x={indent + length + size * 0.4} y={middle} scale={0.92}>
                  {result[side].toFixed(2)}
                </Text>
              </g>
            );
          })}
        </g>
      ))}
    </Figure>
  );
}
