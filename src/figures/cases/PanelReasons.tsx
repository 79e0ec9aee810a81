import { At, lineHeight } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { Text } from '../parts/Text';
import { fitText } from '../parts/textWidth';
import type { PanelRow } from './casePanel';
import { Heading } from './Heading';
import { rowTitle } from './PanelList';

const mostRows = 5;
const scale = 0.92;

/** In type sizes, for a list of `n` items. */
export const reasonsHeight = (n: number): number => (Math.min(n, mostRows) + 1) * lineHeight + 0.2;

/** The likes behind the first items of the personalized list. */
export function PanelReasons({ frame, rows }: { frame: Frame; rows: PanelRow[] }) {
  const { width, size } = frame;

  const [indent, middle] = [size * 1.1, width * 0.36];
  const line = { frame, y: 0, scale };
  return (
    <>
      <Heading frame={frame} name="Reasons" remark="the likes behind each item" />
      {rows.slice(0, mostRows).map((row, rank) => (
        <At key={row.key} y={size * ((rank + 1.5) * lineHeight + 0.2)}>
          <Text {...line} x={size * 0.1} tone={row.tone} bold>
            {rank + 1}
          </Text>
          <Text {...line} x={indent}>
            {fitText(rowTitle(frame, row), middle - indent - size / 2, size * scale)}
          </Text>
          <Text {...line} x={middle} tone="muted">
            {fitText(row.reason ?? '', width - middle, size * scale)}
          </Text>
        </At>
      ))}
    </>
  );
}
