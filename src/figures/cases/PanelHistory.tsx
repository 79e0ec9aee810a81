import { shortTitle } from '../../core/data/titles';
import type { CasePanel } from './casePanel';
import { At, lineHeight } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { Heading } from './Heading';

const rows = 4;
const scale = 0.92;

/** In type sizes. */
export const historyHeight = (rows + 1) * lineHeight + 0.2;

/** The best items of a user's history, in two columns if there is room. */
export function PanelHistory({ frame, panel }: { frame: Frame; panel: CasePanel }) {
  const { width, size } = frame;
  const columns = width >= size * 26 ? 2 : 1;
  const gap = size * 1.5;
  const column = (width + gap) / columns - gap;
  const { history, historySummary } = panel;
  const shown = history.slice(0, rows * columns - Number(history.length > rows * columns));
  const more = { title: `and ${(history.length - shown.length).toLocaleString('en')} more`, value: '' };
  return (
    <>
      <Heading frame={frame} name="History" remark={historySummary} />
      {(shown.length < history.length ? [...shown, more] : shown).map((item, k) => (
        <At
          key={k}
          x={Math.floor(k / rows) * (column + gap)}
          y={size * (((k % rows) + 1.5) * lineHeight + 0.2)}
        >
          <Text frame={frame} x={0} y={0} scale={scale} tone={item === more ? 'muted' : 'text'}>
            {fitText(
              shortTitle(item.title),
              column - textWidth(item.value, size * scale) - size / 2,
              size * scale,
            )}
          </Text>
          {item.value && (
            <Text frame={frame} x={column} y={0} anchor="end" tone="muted" scale={scale}>
              {item.value}
            </Text>
          )}
        </At>
      ))}
    </>
  );
}
