import { useVirtualizer } from '@tanstack/react-virtual';
import { ascending, format, range } from 'd3';
import { useRef, type ReactNode } from 'react';
import { indices } from '../../core/data/sparse';
import { isWords, type DataTable } from '../../core/dataTable';
import css from './table.module.css';

export interface Column<Row> {
  key: string;
  title: string;
  /** What it sorts by and exports. */
  value(row: Row): string | number;
  /** What it shows, if not that. */
  cell?(row: Row): ReactNode;
  /** Stands in place of the title. */
  head?: ReactNode;
  /** Words are set to the left, and numbers to the right. The first column is words, and names its row. */
  words?: boolean;
  className?: string;
}

export interface Sorting {
  sort: string;
  descending: boolean;
}

/** Rows by a column. They stay a typed array of indices, as there may be hundreds of thousands. */
export function sortedRows(
  rows: Int32Array,
  columns: Column<number>[],
  { sort, descending }: Sorting,
): Int32Array {
  const column = columns.find(({ key }) => key === sort);
  if (!column) return rows;
  const keys = Array.from(rows, (row) => column.value(row));
  const order = descending ? -1 : 1;
  return indices(rows.length)
    .sort((a, b) => order * ascending(keys[a], keys[b]))
    .map((at) => rows[at]);
}

export const dataOf = <Row,>(columns: Column<Row>[], rows: ArrayLike<Row>): DataTable => ({
  columns: columns.map(({ title }) => title),
  rows: Array.from(rows, (row) => columns.map((column) => column.value(row))),
});

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: ArrayLike<Row>;
  className?: string;
  /** Makes each heading a button. */
  sorting?: Sorting & { onSort(next: Sorting): void };
  /** The first column should then hold a button, so that the keyboard can choose a row too. */
  onChoose?: (row: Row) => void;
  current?: Row;
  rowClass?: (row: Row) => string | undefined;
}

/** With more rows than this, a table scrolls and draws only those in view. */
const mostDrawn = 120;
const rowHeight = 29;

const formatCell = (cell: string | number) =>
  typeof cell === 'string' || Number.isInteger(cell) ? cell : format('.4~r')(cell);

/** Every table of the page. */
export function Table<Row>({
  label,
  columns,
  rows,
  className = '',
  sorting,
  onChoose,
  current,
  rowClass,
}: TableProps<Row>) {
  const scroller = useRef<HTMLDivElement>(null);
  const long = rows.length > mostDrawn;
  const virtual = useVirtualizer({
    enabled: long,
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const inView = virtual.getVirtualItems();
  const classOf = ({ words, className: own = '' }: Column<Row>, k: number) =>
    `${words || !k ? 'text' : ''} ${own}`;

  function heading({ key, title, head = title, words }: Column<Row>) {
    if (!sorting) return head;
    const sorted = key === sorting.sort;
    return (
      <button
        type="button"
        aria-label={title}
        onClick={() => sorting.onSort({ sort: key, descending: sorted ? !sorting.descending : !words })}
      >
        {head}
        {sorted && (sorting.descending ? ' ↓' : ' ↑')}
      </button>
    );
  }

  return (
    <div
      className={`scroller ${long ? css.longTable : ''}`}
      ref={scroller}
      role="region"
      aria-label={label}
      tabIndex={0}
    >
      <table
        className={`numbers ${onChoose ? css.choosable : ''} ${className}`}
        aria-rowcount={rows.length + 1}
        aria-label={label}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, k) => (
              <th
                key={column.key}
                scope="col"
                className={classOf(column, k)}
                aria-sort={
                  column.key === sorting?.sort ? (sorting.descending ? 'descending' : 'ascending') : undefined
                }
              >
                {heading(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {long && <tr aria-hidden style={{ height: inView[0]?.start ?? 0 }} />}
          {(long ? inView.map(({ index }) => index) : range(rows.length)).map((index) => {
            const row = rows[index];
            return (
              <tr
                key={index}
                className={rowClass?.(row)}
                aria-rowindex={index + 2}
                aria-current={row === current || undefined}
                style={long ? { height: rowHeight } : undefined}
                onClick={onChoose && (() => onChoose(row))}
              >
                {columns.map((column, k) => {
                  const Cell = k ? 'td' : 'th';
                  return (
                    <Cell key={column.key} scope={k ? undefined : 'row'} className={classOf(column, k)}>
                      {column.cell ? column.cell(row) : formatCell(column.value(row))}
                    </Cell>
                  );
                })}
              </tr>
            );
          })}
          {long && <tr aria-hidden style={{ height: virtual.getTotalSize() - (inView.at(-1)?.end ?? 0) }} />}
        </tbody>
      </table>
    </div>
  );
}

/** A table of plain values. */
export function NumbersTable({ table, label }: { table: DataTable; label: string }) {
  const { columns, rows } = table;
  const plain = columns.map((title, k): Column<number> => ({
    key: String(k),
    title,
    value: (row) => rows[row][k],
    cell(row) {
      const { best, detail } = table.lookOf?.(row, k) ?? {};
      const Value = best ? 'b' : 'span';
      return <Value title={detail}>{formatCell(rows[row][k])}</Value>;
    },
    // Numbers line up at their left where some have another after them, in brackets.
    words: isWords(rows, k) || rows.some((row) => String(row[k]).endsWith(')')),
  }));
  return <Table label={label} columns={plain} rows={range(rows.length)} />;
}
