import { shortTitle } from '../../core/data/titles';
import type { Side } from '../../core/portfolio/switch';
import { scoped, typedText } from '../parts/labelEdits';
import { At, lineHeight } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import type { CasePanel, PanelRow } from './casePanel';
import { Underline } from './Heading';

const mostRows = 10;
const scale = 0.92;

/** In type sizes, for a list of `n` items. */
export const listHeight = (n: number): number => (Math.min(n, mostRows + 1) + 1) * lineHeight + 0.2;

const rowKey = ({ key }: PanelRow) => `${key} row`;

/** An item's title, as the author may have retyped it. */
export const rowTitle = (frame: Frame, row: PanelRow): string =>
  typedText(frame, rowKey(row)) ?? shortTitle(row.title);

/** A list in its order and, if `ticked`, with a tick on each item that was liked in the held-out data. */
export function PanelList({
  frame,
  panel,
  side,
  ticked,
}: {
  frame: Frame;
  panel: CasePanel;
  side: Side;
  ticked: boolean;
}) {
  const { width, size } = frame;
  const [rows, mixed] = [panel.lists[side], 'mix' in panel.plot];
  const shown = rows.length > mostRows + 1 ? rows.slice(0, mostRows) : rows;
  const rowY = (row: number) => size * ((row + 1.5) * lineHeight + 0.2);
  const indent = size * (shown.length > 9 && !mixed ? 1.6 : 1.1);
  const head = { frame, y: (size * lineHeight) / 2, scale };
  const served = mixed && side === 'personalized';
  return (
    <>
      <Mark {...head} x={size * 0.4} tone={served ? 'text' : side} shape={served ? 'diamond' : undefined} />
      <Text {...head} x={indent} tone={served ? 'text' : side} bold>
        {fitText(panel.names[side], width - indent - size * 3.5, size * scale, true)}
      </Text>
      <Text {...head} x={width} anchor="end" tone="muted">
        {mixed ? 'chance' : 'weight'}
      </Text>
      <Underline frame={frame} />
      {shown.map((row, rank) => {
        const { key, tone, value } = row;
        const hit = ticked && row.hit;
        const title = fitText(
          rowTitle(frame, row),
          width - indent - textWidth(value, size * scale) - size * (hit ? 1.5 : 0.5),
          size * scale,
        );
        const line = { frame, y: 0, scale };
        return (
          <At key={key} y={rowY(rank)}>
            {mixed ? (
              <Mark {...line} x={size * 0.4} tone={tone} radius={0.28} />
            ) : (
              <Text {...line} x={size * 0.1} tone={tone} bold>
                {rank + 1}
              </Text>
            )}
            <g data-label={scoped(frame, rowKey(row))} data-text={shortTitle(row.title)} data-fixed>
              <Text {...line} x={indent}>
                {title}
              </Text>
            </g>
            {hit && (
              <Text {...line} x={indent + textWidth(title, size * scale) + size * 0.2} tone={tone} bold>
                ✓
              </Text>
            )}
            <Text {...line} x={width} anchor="end" tone="muted">
              {value}
            </Text>
          </At>
        );
      })}
      {shown.length < rows.length && (
        <Text
          frame={frame}
          x={indent}
          y={rowY(shown.length)}
          tone="muted"
          scale={scale}
        >{`and ${rows.length - shown.length} more`}</Text>
      )}
    </>
  );
}
