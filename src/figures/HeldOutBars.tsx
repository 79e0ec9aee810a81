import type { HeldOutResult } from '../core/policies/casePanel';
import { sides, type Side } from '../core/portfolio/switch';
import { Figure } from './parts/Figure';
import type { Frame } from './parts/look';
import { Mark } from './parts/Mark';
import { round, Text } from './parts/Text';
import { fitText } from './parts/textWidth';

interface HeldOutBarsProps {
  frame: Frame;
  results: HeldOutResult[];
  /** Heads the rows, where nothing beside the figure says which list is which. */
  names?: Record<Side, string>;
}

/** For each measure, what the two lists scored on the held-out data, from 0 to 1. */
export function HeldOutBars({ frame, results, names }: HeldOutBarsProps) {
  const { width, height, size, palette } = frame;
  const left = names ? size * 6.6 : 0;
  const column = (width - left + size) / results.length;
  const row = (height - size * 1.4) / 2;
  const [indent, length] = [size * 1.1, Math.max(0, column - size * 4.7)];
  const description = results
    .map(
      (result) =>
        `${result.measure}: ${sides.map((side) => `${side} ${result[side].toFixed(2)}`).join(', ')}`,
    )
    .join('. ');
  return (
    <Figure frame={frame} description={`Held-out results. ${description}.`}>
      {names &&
        sides.map((side, line) => (
          <Text
            key={side}
            frame={frame}
            x={0}
            y={size * 1.4 + (line + 0.5) * row}
            tone={side}
            scale={0.92}
            bold
          >
            {fitText(names[side], left - size / 3, size * 0.92, true)}
          </Text>
        ))}
      {results.map((result, k) => (
        <g key={result.measure} transform={`translate(${round(left + k * column)} 0)`}>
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
