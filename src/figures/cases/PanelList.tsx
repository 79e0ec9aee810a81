import { shortTitle } from '../../core/data/titles';
import { rankingAt, weightsAt } from '../../core/portfolio/path';
import { scoped, typedText } from '../parts/labelEdits';
import { At, lineHeight } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import type { PlottedList } from '../plane/lists';
import { formatWeight } from '../plane/plotted';
import { Rule } from './Heading';

const mostRows = 10;
const scale = 0.92;

/** In type sizes, for a list of `n` items. */
export const listHeight = (n: number): number => (Math.min(n, mostRows + 1) + 1) * lineHeight + 0.2;

type Item = PlottedList['items'][number];

const rowKey = ({ key }: Item) => `${key} row`;

/** An item's title, as the author may have retyped it. */
export const rowTitle = (frame: Frame, item: Item): string =>
  typedText(frame, rowKey(item)) ?? shortTitle(item.title);

interface PanelListProps {
  frame: Frame;
  list: PlottedList;
  b: number;
  /** By base position. */
  hits?: boolean[];
}

/** A list by falling weight, with a tick on each item that was liked in the held-out data. */
export function PanelList({ frame, list, b, hits }: PanelListProps) {
  const { width, size } = frame;
  const { tone } = list;
  const [weights, ranking] = [weightsAt(list.path, b), rankingAt(list.path, b)];
  const shown = ranking.length > mostRows + 1 ? ranking.slice(0, mostRows) : ranking;
  const rowY = (row: number) => size * ((row + 1.5) * lineHeight + 0.2);
  const indent = size * (shown.length > 9 ? 1.6 : 1.1);
  const top = (size * lineHeight) / 2;
  return (
    <>
      <Mark frame={frame} x={size * 0.4} y={top} tone={tone} />
      <Text frame={frame} x={indent} y={top} tone={tone} scale={scale} bold>
        {fitText(list.name, width - indent - size * 3.5, size * scale, true)}
      </Text>
      <Text frame={frame} x={width} y={top} anchor="end" tone="muted" scale={scale}>
        weight
      </Text>
      <Rule frame={frame} />
      {shown.map((position, rank) => {
        const weight = formatWeight(weights[position]);
        const room = width - indent - textWidth(weight, size * scale) - size * (hits?.[position] ? 1.5 : 0.5);
        const item = list.items[position];
        const title = fitText(rowTitle(frame, item), room, size * scale);
        const line = { frame, y: 0, scale };
        return (
          <At key={position} y={rowY(rank)}>
            <Text {...line} x={size * 0.1} tone={tone} bold>
              {rank + 1}
            </Text>
            <g data-label={scoped(frame, rowKey(item))} data-text={shortTitle(item.title)} data-fixed>
              <Text {...line} x={indent}>
                {title}
              </Text>
            </g>
            {hits?.[position] && (
              <Text {...line} x={indent + textWidth(title, size * scale) + size * 0.2} tone={tone} bold>
                ✓
              </Text>
            )}
            <Text {...line} x={width} anchor="end" tone="muted">
              {weight}
            </Text>
          </At>
        );
      })}
      {shown.length < ranking.length && (
        <Text frame={frame} x={indent} y={rowY(shown.length)} tone="muted" scale={scale}>
          {`and ${ranking.length - shown.length} more`}
        </Text>
      )}
    </>
  );
}
