import { format } from 'd3';
import { formatCount } from '../../io/write/numbers';
import type { DataTable } from '../../io/write/table';

const mostRows = 300;
const formatCell = (cell: string | number) =>
  typeof cell === 'string' || Number.isInteger(cell) ? cell : format('.4~r')(cell);

/** A plain table whose first column names its rows. */
export function NumbersTable({ table: { columns, rows }, label }: { table: DataTable; label: string }) {
  const align = (column: number) => (typeof rows[0]?.[column] === 'string' ? 'text' : undefined);
  return (
    <div className="scroller" role="region" aria-label={label} tabIndex={0}>
      <table className="numbers">
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" className={align(column)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, mostRows).map((row, line) => (
            <tr key={line}>
              {row.map((cell, column) => (
                <td key={column} className={align(column)}>
                  {formatCell(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > mostRows && (
        <p className="aside">
          The first {mostRows} of {formatCount(rows.length)} rows. The CSV export has them all.
        </p>
      )}
    </div>
  );
}
