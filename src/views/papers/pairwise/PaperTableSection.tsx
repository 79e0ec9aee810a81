import { range } from 'd3';
import type { Dataset } from '../../../core/data/dataset';
import { defineMeasure } from '../../../core/measures/measures';
import { formatP, formatScore } from '../../../core/numbers';
import { pairMeasures, ratingMeasures } from '../../../engine/papers/kalloori/givenN';
import { printedKalloori, type PaperTable } from '../../../engine/papers/kalloori/printed';
import type { GivenTable } from '../../../engine/papers/kalloori/table';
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
import { TableExport } from '../../shared/controls/Save';
import { Table, type Column } from '../../shared/Table';
import css from './pairwise.module.css';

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
      <Table
        label={title}
        rows={range(tables[0].rows.length)}
        rowClass={(index) => (tables[0].rows[index].variant ? css.extra : undefined)}
        columns={[
          { key: 'method', title: 'Method', value: (index) => givenLabel(tables[0].rows[index]) },
          ...columns.map((column): Column<number> => ({
            key: `${column.measure} ${column.table.given}`,
            title: column.measure,
            head: (
              <>
                {column.measure}
                <br />
                Given N = {column.table.given}
              </>
            ),
            value: (index) => column.table.rows[index].cells?.[column.measure]?.mean ?? '',
            cell: (index) => <Figures column={column} index={index} />,
          })),
        ]}
      />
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
    <span title={detail}>
      <Value>{cell ? formatScore(cell.mean) : blankOf(row)}</Value>
      <span className={css.star}>{cell && isSignificant(cell) && '*'}</span>
      <span className={css.printed}>{paper !== undefined && `(${formatPrinted(paper)})`}</span>
    </span>
  );
}
