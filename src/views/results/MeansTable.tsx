import type { CSSProperties } from 'react';
import { defineMeasure, directionOf, type Measure } from '../../core/measures/measures';
import type { Printed } from '../../engine/printedZhang';
import { meansTable, rowLabel, significance, tableKey, testsTable } from '../../engine/reports';
import { meanOf, type Row, type Table } from '../../engine/tasks/tables';
import { formatChange, formatInterval, formatP, formatScore } from '../../io/write/numbers';
import { SelectField } from '../shared/fields';
import { NumbersTable } from '../shared/NumbersTable';
import { TableExport } from '../shared/TableExport';
import { choices, useMeasure } from './choices';

interface MeansTableProps {
  /** Of the exported files. */
  name: string;
  table: Table;
  printed?: Printed;
  /** While b moves ahead of the table: a row's mean at the new b, if it is known yet. */
  ahead?: (row: Row, measure: Measure) => number | undefined;
}

/** Each row's means, and its change against the baseline on the chosen measure. */
export function MeansTable({ name, table, printed, ahead }: MeansTableProps) {
  const chosen = useMeasure();
  const { measures, rows, baseline, comparisons } = table;
  const measure = measures.includes(chosen) ? chosen : measures[0];
  const column = measures.indexOf(measure);
  const base = meanOf(rows.find((row) => row.name === baseline)!.scores[column]);
  const intervals = [...comparisons.values()].flatMap((results) => results[column].interval);
  const [low, high] = [Math.min(0, ...intervals), Math.max(0, ...intervals)];
  const place = (value: number) => `${(100 * (value - low)) / (high - low || 1)}%`;

  return (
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
                <span className="wide-only">{measure}</span> against {baseline}
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => {
              const results = comparisons.get(row.name);
              const result = results?.[column];
              const moves = ahead && /^(Opt|Greedy)-/.test(row.name) && !row.name.endsWith('-A');
              const sign =
                result &&
                Math.sign(directionOf(measure) * result.change) * Number(result.wilcoxonP < significance);
              return (
                <tr
                  key={row.name}
                  data-baseline={row.name === baseline || undefined}
                  data-behind={(moves && !row.policy) || undefined}
                >
                  <th scope="row">{rowLabel(row)}</th>
                  {measures.map((each, k) => {
                    const paper = printed?.value(row.name, each);
                    return (
                      <td key={each} data-chosen={k === column}>
                        {formatScore(ahead?.(row, each) ?? meanOf(row.scores[k]))}
                        <span className="star">
                          {!moves && (results?.[k].wilcoxonP ?? 1) < significance && '*'}
                        </span>
                        {paper !== undefined && <span className="aside">{formatScore(paper)}</span>}
                      </td>
                    );
                  })}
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
                          aria-label={`95 % interval ${formatInterval(result.interval, base)}, p ${formatP(result.wilcoxonP)}`}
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
          <span className="wide-only">Choose another by its heading.</span> Bars are 95 % intervals.{' '}
          {tableKey(table)}
          {printed && ` Grey: as printed in the paper’s ${printed.source}.`}
        </p>
        <TableExport name={name} table={(exact) => meansTable(table, exact, printed)} />
      </div>
      <details>
        <summary>Tests, wins and losses</summary>
        <NumbersTable table={testsTable(table, measure, false)} label={`Tests of ${name}`} />
        <div className="row spread">
          <p className="aside">
            Both p values are Holm-corrected over the whole table. URisk is the mean gain with losses counted
            double.
          </p>
          <TableExport name={`${name}-tests`} table={(exact) => testsTable(table, measure, exact)} />
        </div>
      </details>
    </div>
  );
}
