import { format, interpolateLab, range } from 'd3';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { round, Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { fitNames } from '../parts/fitNames';
import { tinted } from '../parts/tint';

/** The cells below the diagonal. Rows are named and numbered, and columns numbered. */
export function layOutCorrelationGrid({ width, height, size }: Frame, names: string[]) {
  const count = names.length - 1;
  const left =
    size * 2.2 +
    Math.min(width / (count > 4 ? 4 : 2.5), Math.max(...names.map((name) => textWidth(name, size))));
  const rowHeight = Math.min(size * 3.4, (height - size * 1.5) / names.length);
  const cellWidth = Math.min(size * 5, (width - left - 2) / count);
  const cells = range(1, names.length).flatMap((i) =>
    range(i).map((j) => ({ i, j, x: round(left + j * cellWidth), y: round(i * rowHeight) })),
  );
  return { left, rowHeight, cellWidth, cells };
}

interface CorrelationGridProps {
  frame: Frame;
  names: string[];
  correlation: number[][];
  chosen?: number[];
}

/** Correlations: teal where two items move together, purple where they move apart. */
export function CorrelationGrid({ frame, names, correlation, chosen }: CorrelationGridProps) {
  const { palette, size } = frame;
  const { left, rowHeight, cellWidth, cells } = layOutCorrelationGrid(frame, names);
  const [together, apart] = [0, 1].map((k) =>
    interpolateLab(palette.surface, tinted(frame, k).palette.accent),
  );
  const scale = Math.min(0.92, rowHeight / size / 1.1, cellWidth / size / 2.3);
  const write = (rho: number) => format('.2~f')(rho).replace(cellWidth < size * 3 ? /0(?=\.)/ : '', '');
  return (
    <Figure frame={frame} description={`Correlations of ${names.length} items.`}>
      {fitNames(names, left - size * 2.1, size * scale).map((name, k) => (
        <g key={k}>
          <Text frame={frame} x={left - size * 0.4} y={(k + 0.5) * rowHeight} anchor="end" scale={scale}>
            {`${name} ${k + 1}`}
          </Text>
          {k + 1 < names.length && (
            <Text
              frame={frame}
              x={left + (k + 0.5) * cellWidth}
              y={names.length * rowHeight + size * 0.7}
              anchor="middle"
              scale={scale}
            >
              {k + 1}
            </Text>
          )}
        </g>
      ))}
      {cells.map(({ i, j, x, y }) => {
        const rho = correlation[i][j];
        return (
          <g key={`${i} ${j}`}>
            <rect
              x={x}
              y={y}
              width={round(cellWidth - 1.5)}
              height={round(rowHeight - 1.5)}
              rx={round(size / 5)}
              fill={(rho < 0 ? apart : together)(Math.abs(rho))}
              stroke={chosen?.[0] === i && chosen[1] === j ? palette.text : undefined}
              strokeWidth={round(size / 7)}
            />
            {scale > 0.65 && (
              <Text
                frame={frame}
                x={x + cellWidth / 2 - 0.75}
                y={y + rowHeight / 2 - 0.75}
                anchor="middle"
                scale={scale}
                tone={Math.abs(rho) > 0.65 ? 'background' : 'text'}
              >
                {write(rho)}
              </Text>
            )}
          </g>
        );
      })}
    </Figure>
  );
}
