import type { ReactNode } from 'react';
import { shortTitle } from '../../core/data/titles';
import { formatCount } from '../../core/numbers';
import { sides } from '../../core/portfolio/switch';
import { HeldOutBars } from '../HeldOutBars';
import { At } from '../parts/Lines';
import type { Frame } from '../parts/look';
import { round } from '../parts/Text';
import type { CasePanel, PanelParts, PanelRow } from './casePanel';
import { PanelTable, tableHeight, type TableLine } from './PanelTable';

/** One of the tables under or beside a panel's plot. */
interface PanelPart {
  name: 'lists' | 'heldOut' | 'history' | 'reasons';
  /** In type sizes, for lists of `n` items. */
  height: (n: number) => number;
  draw: (frame: Frame, panel: CasePanel, shown: PanelParts) => ReactNode;
}

/** At most `most` lines, of which the last then counts the rest. */
const upTo = (most: number, lines: TableLine[]): TableLine[] =>
  lines.length > most
    ? [
        ...lines.slice(0, most - 1),
        { title: `and ${formatCount(lines.length - most + 1)} more`, tone: 'muted' },
      ]
    : lines;

const itemLine = ({ key, title, tone }: PanelRow, rank?: number): TableLine => ({
  key: `${key} row`,
  title: shortTitle(title),
  lead: { tone, rank },
});

const [listLines, historyRows, reasonLines, barsHeight] = [11, 4, 5, 3.9];

function drawLists(frame: Frame, { plot, names, lists }: CasePanel, { heldOut }: PanelParts) {
  const mixed = 'mix' in plot;
  const half = { ...frame, width: (frame.width - 1.5 * frame.size) / 2 };
  return sides.map((side, k) => {
    const lead = mixed && !k ? ({ tone: 'text', shape: 'diamond' } as const) : { tone: side };
    const head = { lead, title: names[side], tone: lead.tone, value: mixed ? 'chance' : 'weight' };
    const lines = lists[side].map((row, rank) => ({
      ...itemLine(row, mixed ? undefined : rank + 1),
      ticked: heldOut && row.hit,
      value: row.value,
    }));
    return (
      <At key={side} x={k * (frame.width - half.width)}>
        <PanelTable frame={half} head={head} lines={upTo(listLines, lines)} />
      </At>
    );
  });
}

function drawHeldOut(frame: Frame, { heldOut, lists }: CasePanel, shown: PanelParts) {
  const ticked = shown.lists && sides.some((side) => lists[side].some(({ hit }) => hit));
  const remark = !heldOut ? 'none: nothing liked in the test data' : ticked ? '✓ liked in the test data' : '';
  const bars = { ...frame, height: round(barsHeight * frame.size), limits: undefined };
  return (
    <>
      <PanelTable frame={frame} head={{ title: 'Held-out result', remark }} />
      <At y={tableHeight(0) * frame.size}>{heldOut && <HeldOutBars frame={bars} results={heldOut} />}</At>
    </>
  );
}

function drawHistory(frame: Frame, { history, historySummary: remark }: CasePanel) {
  const columns = frame.width >= frame.size * 26 ? 2 : 1;
  const items = history.map(({ title, value }) => ({ title: shortTitle(title), value }));
  const table = { lines: upTo(historyRows * columns, items), rows: historyRows, columns };
  return <PanelTable frame={frame} head={{ title: 'History', remark }} {...table} />;
}

function drawReasons(frame: Frame, { lists }: CasePanel) {
  const head = { title: 'Reasons', remark: 'the likes behind each item' };
  const lines = lists.personalized.map((row, rank) => ({ ...itemLine(row, rank + 1), remark: row.reason }));
  return <PanelTable frame={frame} head={head} lines={lines.slice(0, reasonLines)} />;
}

/** From top to bottom. */
export const panelTables: PanelPart[] = [
  { name: 'lists', height: (n) => tableHeight(Math.min(n, listLines)), draw: drawLists },
  { name: 'heldOut', height: () => tableHeight(0) + barsHeight, draw: drawHeldOut },
  { name: 'history', height: () => tableHeight(historyRows), draw: drawHistory },
  { name: 'reasons', height: (n) => tableHeight(Math.min(n, reasonLines)), draw: drawReasons },
];
