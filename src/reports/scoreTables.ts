import type { DataTable } from '../core/dataTable';
import { directionOf, type Measure } from '../core/measures/measures';
import { meanOf, sideOfZero, significance, type Difference } from '../core/measures/statistics';
import { counted, formatChange, formatCount, formatInterval, formatP, formatScore } from '../core/numbers';
import type { BeyondRow } from '../engine/items/beyondAccuracy';
import type { Printed } from '../engine/protocols/protocol';
import { isUpperBound, policyId, policyLabel, type Policy } from '../engine/scores/policy';
import type { RepeatedRow } from '../engine/scores/repeats';
import type { Cohort } from '../engine/scores/scores';
import { rowFor, type ScoreTable } from '../engine/scores/tables';
import type { Study } from '../engine/study';
import { describeProtocol } from './caption';

const rowLabel = (study: Study, policy: Policy) =>
  policyLabel(study, policy) + (isUpperBound(policy) ? ' †' : '');

export function describeCohort({ users, skipped, cold, fallback }: Cohort): string {
  const fallen = fallback
    ? ` Of those scored, ${counted(fallback, 'user')} fell back to the popular list${cold ? ` (${formatCount(cold)} cold, with no training data)` : ''}.`
    : '';
  return `${counted(users.length, 'user')} scored; ${formatCount(skipped)} skipped, with nothing in the test data that could be a hit.${fallen}`;
}

/** Wilcoxon's test is about ranks, so alone it can mark a mean whose interval holds 0. */
const isSignificant = ({ wilcoxonP, interval }: Difference) =>
  wilcoxonP < significance && sideOfZero(interval) !== 0;

/** A difference's 95 % interval, as a share of the baseline's score where there is one. */
export const formatRange = ({ relative, interval }: Difference): string =>
  formatInterval(relative?.interval ?? interval, relative ? 1 : 0);

export interface MeanCell {
  /** Of each scored user. */
  scores: Float64Array;
  mean: number;
  /** The best of its column, upper bounds aside. */
  best: boolean;
  /** From the baseline, and whether that is beyond chance. */
  difference?: Difference;
  significant: boolean;
  printed?: number;
}

/** A table of scores as it is shown and exported. */
export interface MeansReport {
  study: Study;
  measures: Measure[];
  baseline: { label: string; means: number[]; policy: Policy };
  rows: {
    id: string;
    policy: Policy;
    name: string;
    label: string;
    cells: MeanCell[];
  }[];
  /** What its marks mean. */
  key: string;
  /** The data, split and seed, and any b that its rows depend on. */
  basis: string;
  /** Where the printed values are from, if there are any. */
  printedIn?: string;
}

export function meansReport(study: Study, table: ScoreTable, printed?: Printed): MeansReport {
  const { measures, rows, baseline } = table;
  const means = rows.map(({ scores }) => scores.map(meanOf));
  const signed = (line: number, k: number) =>
    isUpperBound(rows[line].policy) ? -Infinity : directionOf(measures[k]) * means[line][k];
  const best = measures.map((_, k) => Math.max(...rows.map((_row, line) => signed(line, k))));
  const label = policyLabel(study, baseline);
  const bound = rows.some(({ policy }) => isUpperBound(policy));
  return {
    study,
    measures,
    baseline: { label, means: rowFor(rows, baseline)!.scores.map(meanOf), policy: baseline },
    rows: rows.map(({ policy, differences, scores }, line) => ({
      id: policyId(policy),
      policy,
      name: policyLabel(study, policy),
      label: rowLabel(study, policy),
      cells: measures.map((measure, k) => ({
        scores: scores[k],
        mean: means[line][k],
        best: signed(line, k) === best[k],
        difference: differences?.[k],
        significant: differences ? isSignificant(differences[k]) : false,
        printed: printed?.value(policyLabel(study, policy), measure),
      })),
    })),
    key: `* Differs from ${label} even after allowing for the table’s many comparisons (Wilcoxon, Holm-corrected p < ${significance}).${bound ? ' † An upper bound: it chooses with the test data in view.' : ''}`,
    basis: describeProtocol(study),
    printedIn: printed?.source,
  };
}

/** Some of a report's measures, without the marks of significance. */
export function briefMeans(report: MeansReport, wanted: Measure[]): MeansReport {
  const some = <T>(values: T[]) => values.filter((_, k) => wanted.includes(report.measures[k]));
  return {
    ...report,
    measures: some(report.measures),
    baseline: { ...report.baseline, means: some(report.baseline.means) },
    rows: report.rows.map((row) => ({
      ...row,
      cells: some(row.cells).map((cell) => ({ ...cell, significant: false })),
    })),
    key: '',
  };
}

/** Each row's means, and its change on one measure. `exact` gives plain numbers in place of what is shown. */
export function meansTable(report: MeansReport, measure: Measure, exact: boolean): DataTable {
  const { measures, baseline, rows, key, basis, printedIn } = report;
  const k = measures.indexOf(measure);
  const write = ({ mean, significant, printed }: MeanCell): (string | number)[] =>
    exact
      ? [mean, ...(printedIn ? [printed ?? ''] : [])]
      : [
          formatScore(mean) +
            (significant ? '*' : ' ') +
            (printed === undefined ? '' : ` (${formatScore(printed)})`),
        ];
  const change = ({ difference }: MeanCell) =>
    !difference ? '' : exact ? difference.change : formatChange(difference.change, baseline.means[k]);
  return {
    columns: [
      'Policy',
      ...measures.flatMap((each) => (exact && printedIn ? [each, `${each} printed`] : [each])),
      `${measure} against ${baseline.label}`,
    ],
    rows: rows.map(({ label, cells }) => [label, ...cells.flatMap(write), change(cells[k])]),
    note: [key, printedIn && `In brackets: as printed in ${printedIn}.`, basis].filter(Boolean).join(' '),
  };
}

/** Each row against the baseline on one measure. */
export function testsTable(
  { measures, rows, baseline, basis }: MeansReport,
  measure: Measure,
  exact: boolean,
): DataTable {
  const k = measures.indexOf(measure);
  const base = baseline.means[k];
  return {
    columns: [
      'Policy',
      `${measure} against ${baseline.label}`,
      ...(exact ? ['95 % low', '95 % high'] : ['95 % interval']),
      'Wins',
      'Ties',
      'Both missed',
      'Losses',
      'Wilcoxon p',
      't test p',
      'URisk',
    ],
    rows: rows.flatMap(({ label, cells: { [k]: cell } }) => {
      if (!cell.difference) return [];
      const { change, interval, wins, ties, bothMissed, losses, wilcoxonP, pairedTP, uRisk } =
        cell.difference;
      const tests = exact
        ? [wilcoxonP, pairedTP, uRisk]
        : [formatP(wilcoxonP), formatP(pairedTP), formatScore(uRisk)];
      const size = exact ? [change, ...interval] : [formatChange(change, base), formatRange(cell.difference)];
      return [[label, ...size, wins, ties - bothMissed, bothMissed, losses, ...tests]];
    }),
    note: `Both p values are Holm-corrected over the whole table, and the intervals are not. URisk is the mean gain with losses counted double. ${basis}`,
  };
}

export const byMeasure = <T>(measures: Measure[], values: T[]): Record<string, T> =>
  Object.fromEntries(measures.map((measure, k) => [measure, values[k]]));

/** The rows in the command's JSON. */
export function rowsAsJson({ measures, rows, baseline, printedIn }: MeansReport, beyond: BeyondRow[]) {
  return rows.map(({ policy, name, cells }) => {
    const column = <K extends keyof MeanCell>(part: K) =>
      byMeasure(
        measures,
        cells.map((cell) => cell[part]),
      );
    return {
      name,
      measures: { ...column('mean'), ...rowFor(beyond, policy)?.values },
      ...(isUpperBound(policy) && { upperBound: true }),
      ...(printedIn && { printed: column('printed') }),
      ...(cells[0].difference && { against: baseline.label, comparisons: column('difference') }),
    };
  });
}

/** Means over seeds with their standard deviations. */
export const repeatsTable = (
  study: Study,
  measures: Measure[],
  rows: RepeatedRow[],
  exact: boolean,
): DataTable => ({
  columns: ['Policy', ...measures.flatMap((measure) => (exact ? [measure, `${measure} SD`] : [measure]))],
  rows: rows.map((row) => [
    rowLabel(study, row.policy),
    ...row.means.flatMap((mean, k): (string | number)[] =>
      exact ? [mean, row.spreads[k]] : [`${formatScore(mean)} ± ${formatScore(row.spreads[k])}`],
    ),
  ]),
});
