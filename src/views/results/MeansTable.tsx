import { memo, use, type CSSProperties } from 'react';
import { defineMeasure, directionOf, type Measure } from '../../core/measures/measures';
import { sideOfZero } from '../../core/measures/statistics';
import { followsB, type Policy } from '../../engine/policies/policy';
import type { Study } from '../../engine/study';
import { formatChange, formatInterval, formatScore } from '../../io/write/numbers';
import { meansTable, testsTable, type MeansReport } from '../../reports/scoreTables';
import { SelectField } from '../shared/fields';
import { NumbersTable } from '../shared/NumbersTable';
import { Stale } from '../shared/stale';
import { TableExport } from '../shared/TableExport';
import { choices, useMeasure } from './choices';

interface MeansTableProps {
  study: Study;
  /** Of the exported files. */
  name: string;
  report: MeansReport;
  /** While b moves ahead of the table: a row's mean at the new b, if it is known yet. */
  ahead?: (policy: Policy, measure: Measure) => number | undefined;
}

/** Each row's means, and its change against the baseline on the chosen measure. */
export function MeansTable({ study, name, report, ahead }: MeansTableProps) {
  const chosen = useMeasure(study);
  const stale = use(Stale);
  const { measures, rows, baseline, key, printedIn } = report;
  const measure = measures.includes(chosen) ? chosen : measures[0];
  const column = measures.indexOf(measure);
  const base = baseline.means[column];
  const intervals = rows.flatMap(({ cells }) => cells[column].difference?.interval ?? []);
  const [low, high] = [Math.min(0, ...intervals), Math.max(0, ...intervals)];
  const place = (value: number) => `${(100 * (value - low)) / (high - low || 1)}%`;

  return (
    <Stale value={stale || Boolean(ahead)}>
      <div className="stack">
        <div className="narrow-only">
          <SelectField
            label="Show"
            value={measure}
            options={measures.map((each) => [each, each])}
            onChange={(each) => choices.set({ measure: each })}
          />
        </div>
        <div className="scroller" role="region" aria-label={`Table of ${name}`} tabIndex={0}>
          <table className="numbers means-table">
            <thead>
              <tr>
                <th className="text">Policy</th>
                {measures.map((each) => (
                  <th key={each} data-chosen={each === measure}>
                    <button
                      type="button"
                      title={defineMeasure(each)}
                      aria-current={each === measure}
                      onClick={() => choices.set({ measure: each })}
                    >
                      {each}
                    </button>
                  </th>
                ))}
                <th colSpan={2}>
                  <span className="wide-only">{measure}</span> against {baseline.label}
                </th>
              </tr>
            </thead>
            <tbody>
              {rows.map(({ id, policy, label, cells }) => {
                const { difference: result } = cells[column];
                const moves = ahead && followsB(policy);
                const sign = result && directionOf(measure) * sideOfZero(result.interval);
                return (
                  <tr key={id} data-behind={(moves && ahead(policy, measure) === undefined) || undefined}>
                    <th scope="row">{label}</th>
                    {cells.map((cell, k) => (
                      <td
                        key={measures[k]}
                        data-chosen={k === column}
                        data-best={(cell.best && !ahead) || undefined}
                      >
                        {formatScore(ahead?.(policy, measures[k]) ?? cell.mean)}
                        <span className="star">{!moves && cell.significant && '*'}</span>
                        {cell.printed !== undefined && (
                          <span className="aside">{formatScore(cell.printed)}</span>
                        )}
                      </td>
                    ))}
                    <td data-behind={moves || undefined}>{result && formatChange(result.change, base)}</td>
                    <td data-behind={moves || undefined}>
                      <span
                        className="interval"
                        data-sign={sign}
                        style={{ '--zero': place(0) } as CSSProperties}
                      >
                        {result && (
                          <span
                            role="img"
                            aria-label={`95 % interval ${formatInterval(result.interval, base)}`}
                            title={`95 % interval ${formatInterval(result.interval, base)}`}
                            style={{
                              left: place(result.interval[0]),
                              right: `calc(100% - ${place(result.interval[1])})`,
                            }}
                          />
                        )}
                      </span>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
        <div className="row spread">
          <p className="aside">
            <b>{measure}:</b> {defineMeasure(measure)}{' '}
            <span className="wide-only">Choose another by its heading.</span> Bars are 95 % intervals. {key}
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
  const table = testsTable(report, measure, false);
  return (
    <details>
      <summary>Tests, wins and losses</summary>
      <NumbersTable table={table} label={`Tests of ${name}`} />
      <div className="row spread">
        <p className="aside">{table.note}</p>
        <TableExport name={`${name}-tests`} table={(exact) => testsTable(report, measure, exact)} />
      </div>
    </details>
  );
});
