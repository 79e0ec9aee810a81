import { scoped, typedText } from '../parts/labelEdits';
import { lineHeight } from '../parts/Lines';
import type { Frame, Tone } from '../parts/look';
import type { MarkShape } from '../parts/Mark';
import { Dot, layOutRows, Note, Plot, Rule } from '../parts/marks';
import { fitText, textWidth } from '../parts/textWidth';

/** A line of a panel's table, from left to right. */
export interface TableLine {
  /** Its rank or, without one, a mark. */
  lead?: { tone: Tone; rank?: number; shape?: MarkShape };
  title: string;
  tone?: Tone;
  /** Lets an author retype the title. */
  key?: string;
  ticked?: boolean;
  remark?: string;
  value?: string;
}

/** In type sizes, for this many lines under the heading. */
export const tableHeight = (lines: number): number => (lines + 1) * lineHeight + 0.2;

interface PanelTableProps {
  frame: Frame;
  head: TableLine;
  lines?: TableLine[];
  /** The lines fill one column of this many, and then the next. */
  rows?: number;
  columns?: number;
}

export function PanelTable({ frame, head, lines = [], rows = lines.length, columns = 1 }: PanelTableProps) {
  const width = frame.width / frame.size;
  const gap = 1.5;
  const pitch = (width + gap) / columns;
  const indent = lines.some(({ lead }) => (lead?.rank ?? 0) > 9) ? 1.6 : 1.1;

  function draw({ lead, title, tone, key, ticked, remark = '', value = '' }: TableLine, k: number) {
    const bold = k < 0;
    const x = bold ? 0 : Math.floor(k / rows) * pitch;
    const y = bold ? 0.5 : (k % rows) + 1.65;
    const [start, end] = [x + (lead || head.lead ? indent : 0), bold ? width : x + pitch - gap];
    const room =
      (remark && !bold ? 0.36 * width : end) - start - textWidth(value, 0.92) - (ticked ? 1.5 : 0.5);
    const shown = fitText((key && typedText(frame, key)) ?? title, room, 0.92, bold);
    const after = start + textWidth(shown, 0.92, bold);
    const remarkAt = bold ? after + 0.65 : 0.36 * width;
    return (
      <g key={k}>
        {lead && !lead.rank && <Dot x={x + 0.4} y={y} {...lead} radius={bold ? 0.36 : 0.28} />}
        <Note x={x + 0.1} y={y} tone={lead?.tone} bold>
          {String(lead?.rank ?? '')}
        </Note>
        <g {...(key && { 'data-label': scoped(frame, key), 'data-text': title, 'data-fixed': true })}>
          <Note x={start} y={y} tone={tone} bold={bold}>
            {shown}
          </Note>
        </g>
        <Note x={after + 0.2} y={y} tone={lead?.tone} bold>
          {ticked ? '✓' : ''}
        </Note>
        <Note x={remarkAt} y={y} tone="muted" room={end - remarkAt}>
          {remark}
        </Note>
        <Note x={end} y={y} anchor="end" tone="muted">
          {value}
        </Note>
      </g>
    );
  }

  const oneLine = { ...frame, height: lineHeight * frame.size, limits: undefined };
  return (
    <Plot chart={layOutRows(oneLine, { domain: [0, width] }, 1, {})} axes={false}>
      {draw(head, -1)}
      <Rule y={1.04} tone="faint" weight={0.8} />
      {lines.map(draw)}
    </Plot>
  );
}
