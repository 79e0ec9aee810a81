import type { Dataset } from '../../../core/data/dataset';
import { defineMeasure } from '../../../core/measures/measures';
import { pairMeasures, ratingMeasures } from '../../../engine/protocols/givenN';
import {
  blankOf,
  formatPrinted,
  givenKey,
  givenLabel,
  givenMeans,
  isSignificant,
  leaderOf,
  methodOf,
  type GivenColumn,
} from '../../../reports/kalloori';
import { printedKalloori, type PaperTable } from '../../../engine/protocols/printedKalloori';
import type { GivenTable } from '../../../engine/tasks/pairwiseGiven';
import { formatP, formatScore } from '../../../io/write/numbers';
import { TableExport } from '../../shared/TableExport';

const kinds = {
  ratings: { title: 'Finding liked items', measures: ratingMeasures },
  pairs: { title: 'Ordering pairs', measures: pairMeasures },
};

interface PaperTableSectionProps {
  kind: PaperTable;
  tables: GivenTable[];
  dataset: Dataset;
}

/** One of the paper's tables for the open dataset, with the printed values beside ours. */
export function PaperTableSection({ kind, tables, dataset }: PaperTableSectionProps) {
  const { title, measures } = kinds[kind];
  const columns = tables.flatMap((table) =>
    measures.map((measure) => ({ table, measure, printed: printedKalloori(kind, table.given) })),
  );
  const sameData = kind === 'ratings' && dataset.family === 'ml-100k';
  return (
    <section className="stack">
      <div className="row spread">
        <h2>{title}</h2>
        <TableExport name={`given-n-${kind}`} table={(exact) => givenMeans(columns, exact)} />
      </div>
      <p className="aside">
        In brackets: the paper’s {columns[0].printed?.source}.
        {!sameData && <b> That is other data, so compare the order of the methods, not the figures.</b>}
      </p>
      <div className="scroller" role="region" aria-label={title} tabIndex={0}>
        <table className="numbers">
          <thead>
            <tr>
              <th rowSpan={2} scope="col" className="text">
                Method
              </th>
              {tables.map(({ given }) => (
                <th key={given} colSpan={measures.length} scope="colgroup" className="block">
                  Given N = {given}
                </th>
              ))}
            </tr>
            <tr>
              {columns.map(({ measure }, column) => (
                <th key={column} scope="col">
                  {measure}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tables[0].rows.map((row, index) => (
              <tr key={index} className={row.variant ? 'extra' : undefined}>
                <th scope="row" title={methodOf(row).description}>
                  {givenLabel(row)}
                </th>
                {columns.map((column, place) => (
                  <Figures key={place} column={column} index={index} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="aside">The best of each column is bold. {givenKey}</p>
      <details>
        <summary>Definitions</summary>
        <dl className="aside">
          {[
            ...measures.map((measure) => [measure, defineMeasure(measure)]),
            ...tables[0].rows.map(methodOf).map(({ label, description }) => [label, description]),
          ].map(([term, definition]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{definition}</dd>
            </div>
          ))}
        </dl>
      </details>
    </section>
  );
}

function Figures({ column: { table, measure, printed }, index }: { column: GivenColumn; index: number }) {
  const row = table.rows[index];
  const [cell, paper] = [row.cells?.[measure], printed?.value(methodOf(row).label, measure)];
  const Value = row === leaderOf(table, measure) ? 'b' : 'span';
  const detail =
    cell &&
    `Standard deviation over the repeats ${formatScore(cell.deviation)}` +
      (cell.p === undefined ? '' : `; p ${formatP(cell.p)} against CPR`);
  return (
    <td title={detail}>
      <Value>{cell ? formatScore(cell.mean) : blankOf(row)}</Value>
      <span className="star">{cell && isSignificant(cell) && '*'}</span>
      <span className="printed">{paper !== undefined && `(${formatPrinted(paper)})`}</span>
    </td>
  );
}
