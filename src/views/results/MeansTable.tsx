import { memo, use, useState, type CSSProperties } from 'react';
import { defineMeasure, directionOf, type Measure } from '../../core/measures/measures';
import { alphaProblem } from '../../core/measures/riskMeasures';
import { sideOfZero, type Difference } from '../../core/measures/statistics';
import { formatChange, formatScore } from '../../core/numbers';
import { followsB, type Policy } from '../../engine/scores/policy';
import { testsBlock } from '../../reports/models';
import { riskBlock } from '../../reports/riskTable';
import { formatRange, meansTable, type MeansReport } from '../../reports/scoreTables';
import { NumberField, SelectField } from '../shared/controls/fields';
import { TableExport } from '../shared/controls/Save';
import { Stale } from '../shared/stale';
import { Table, type Column } from '../shared/Table';
import { BlockView } from './Blocks';
import { choices, useMeasure } from './choices';
import css from './results.module.css';

interface MeansTableProps {
  /** Of the exported files. */
  name: string;
  report: MeansReport;
  /** While b moves ahead of the table: a row's mean at the new b, if it is known yet. */
  ahead?: (policy: Policy, measure: Measure) => number | undefined;
}

type Row = MeansReport['rows'][number];

/** Each row's means, and its change against the baseline on the chosen measure. */
export function MeansTable({ name, report, ahead }: MeansTableProps) {
  const chosen = useMeasure(report.study);
  const stale = use(Stale);
  const { measures, rows, baseline, key, printedIn } = report;
  const measure = measures.includes(chosen) ? chosen : measures[0];
  const column = measures.indexOf(measure);
  const base = baseline.means[column];
  const shownInterval = ({ relative, interval }: Difference) =>
    relative?.interval.map((end) => end * base) ?? interval;
  const intervals = rows.flatMap(({ cells: { [column]: cell } }) =>
    cell.difference ? shownInterval(cell.difference) : [],
  );
  const [low, high] = [Math.min(0, ...intervals), Math.max(0, ...intervals)];
  const place = (value: number) => `${(100 * (value - low)) / (high - low || 1)}%`;

  const moves = ({ policy }: Row) => ahead && followsB(policy);
  const range = (difference: Difference) => `95 % interval ${formatRange(difference)}`;
  const columns: Column<Row>[] = [
    { key: 'policy', title: 'Policy', value: ({ label }) => label },
    ...measures.map((each, k): Column<Row> => ({
      key: each,
      title: each,
      value: ({ cells }) => cells[k].mean,
      className: k === column ? css.chosen : css.wideOnly,
      head: (
        <button
          type="button"
          title={defineMeasure(each)}
          aria-current={k === column}
          onClick={() => choices.set({ measure: each })}
        >
          {each}
        </button>
      ),
      cell(row) {
        const { mean, best, significant, printed } = row.cells[k];
        return (
          <span data-best={(best && !ahead) || undefined}>
            {formatScore(ahead?.(row.policy, each) ?? mean)}
            <span className={css.star}>{!moves(row) && significant && '*'}</span>
            {printed !== undefined && <span className="aside">{formatScore(printed)}</span>}
          </span>
        );
      },
    })),
    {
      key: 'change',
      title: `Against ${baseline.label}`,
      value: ({ cells }) => cells[column].difference?.change ?? '',
      cell(row) {
        const { difference } = row.cells[column];
        return (
          <span className={css.change} data-behind={moves(row) || undefined}>
            {difference && formatChange(difference.change, base)}
            <span
              className={css.interval}
              data-sign={difference && directionOf(measure) * sideOfZero(difference.interval)}
              style={{ '--zero': place(0) } as CSSProperties}
            >
              {difference && (
                <span
                  role="img"
                  aria-label={range(difference)}
                  title={range(difference)}
                  style={{
                    left: place(shownInterval(difference)[0]),
                    right: `calc(100% - ${place(shownInterval(difference)[1])})`,
                  }}
                />
              )}
            </span>
          </span>
        );
      },
    },
  ];

  return (
    <Stale value={stale || Boolean(ahead)}>
      <div className="stack">
        <div className={css.narrowOnly}>
          <SelectField
            label="Show"
            value={measure}
            options={measures.map((each) => [each, each])}
            onChange={(each) => choices.set({ measure: each })}
          />
        </div>
        <Table
          label={`Table of ${name}`}
          className={css.meansTable}
          columns={columns}
          rows={rows}
          rowClass={(row) =>
            moves(row) && ahead?.(row.policy, measure) === undefined ? css.behind : undefined
          }
        />
        <div className="row spread">
          <p className="aside">
            <b>{measure}:</b> {defineMeasure(measure)}{' '}
            <span className={css.wideOnly}>Choose another by its heading.</span> Bars are 95 % intervals.{' '}
            {key}
            {printedIn && ` Grey: as printed in the paper’s ${printedIn}.`}
          </p>
          <TableExport name={name} table={(exact) => meansTable(report, measure, exact)} />
        </div>
        <Tests name={name} report={report} measure={measure} />
      </div>
    </Stale>
  );
}

const Tests = memo(function Tests({
  name,
  report,
  measure,
}: Pick<MeansTableProps, 'name' | 'report'> & { measure: Measure }) {
  const [alpha, setAlpha] = useState(1);
  const [asked, setAsked] = useState(false);
  return (
    <>
      <BlockView block={testsBlock(name, report, measure)} />
      <details onToggle={({ currentTarget }) => setAsked(currentTarget.open)}>
        <summary>Risk-sensitive measures</summary>
        <div className="stack">
          <div className="row">
            <NumberField
              label="Extra weight of a loss, α"
              value={alpha}
              onCommit={(value) => alphaProblem(value) ?? setAlpha(value!)}
            />
          </div>
          {asked && <BlockView block={riskBlock(name, report, measure, alpha)} />}
        </div>
      </details>
    </>
  );
});
