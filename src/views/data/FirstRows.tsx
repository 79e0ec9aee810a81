import type { ReactNode } from 'react';
import { baseName } from '../../io/read/inputFile';

/** The first rows of a file, under one heading for each column. */
export function FirstRows({
  path,
  headings,
  rows,
}: {
  path: string;
  headings: ReactNode[];
  rows: string[][];
}) {
  return (
    <div className="scroller" role="group" aria-label={`First rows of ${baseName(path)}`} tabIndex={0}>
      <table className="numbers preview">
        <thead>
          <tr>
            {headings.map((heading, at) => (
              <th key={at} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {headings.map((_, at) => (
                <td key={at}>{cells[at]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
