import './longTable.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';

interface LongTableProps {
  label: string;
  /** The cells of the head. */
  head: ReactNode;
  /** The index of a user or an item for each row, and the one that is marked. */
  rows: ArrayLike<number>;
  current?: number;
  cells: (row: number) => ReactNode;
  /** A row's cells hold a button, so that the keyboard can choose it too. */
  onChoose: (row: number) => void;
}

const rowHeight = 29;

/** A table that draws only the rows in view. */
export function LongTable({ label, head, rows, current, cells, onChoose }: LongTableProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const shown = virtual.getVirtualItems();
  return (
    <div className="scroller long-table" ref={scroller}>
      <table className="numbers" aria-rowcount={rows.length + 1} aria-label={label}>
        <thead>
          <tr aria-rowindex={1}>{head}</tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: shown[0]?.start ?? 0 }} />
          {shown.map(({ index }) => (
            <tr
              key={rows[index]}
              aria-rowindex={index + 2}
              aria-current={rows[index] === current || undefined}
              style={{ height: rowHeight }}
              onClick={() => onChoose(rows[index])}
            >
              {cells(rows[index])}
            </tr>
          ))}
          <tr aria-hidden style={{ height: virtual.getTotalSize() - (shown.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}
