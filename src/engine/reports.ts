import type { Dataset } from '../core/data/dataset';
import type { Measure } from '../core/measures/measures';
import { listOf } from '../core/models/model';
import type { Served } from '../core/policies/serve';
import { formatChange, formatCount, formatInterval, formatP, formatScore } from '../io/write/numbers';
import type { DataTable } from '../io/write/table';
import type { Printed } from './printedZhang';
import type { RepeatedRow } from './tasks/experiments';
import { meanOf, type Cohort, type Row, type Table } from './tasks/tables';
import { counted } from './wording';

export const significance = 0.05;

export const rowLabel = ({ name, upperBound }: Omit<Row, 'scores'>): string =>
  upperBound ? `${name} †` : name;

export const tableKey = ({ baseline, rows }: Table): string =>
  `* Differs from ${baseline} (Wilcoxon, Holm-corrected p < ${significance}).${rows.some((row) => row.upperBound) ? ' † An upper bound: it chooses with the test data in view.' : ''}`;

export function describeCohort({ users, skipped, cold, fallback }: Cohort): string {
  const fallen = fallback
    ? ` Of those scored, ${counted(fallback, 'user')} fell back to the popular list${cold ? ` (${formatCount(cold)} cold, with no training data)` : ''}.`
    : '';
  return `${counted(users.length, 'user')} scored; ${formatCount(skipped)} skipped, with nothing liked or preferred in the test data.${fallen}`;
}

/** Each row's means. As text they are starred, with the paper's in brackets; `exact` gives plain numbers instead. */
export function meansTable(
  { measures, rows, comparisons }: Table,
  exact: boolean,
  printed?: Printed,
): DataTable {
  const cells = (row: Row) =>
    measures.flatMap((measure, k): (string | number)[] => {
      const [value, paper] = [meanOf(row.scores[k]), printed?.value(row.name, measure)];
      if (exact) return printed ? [value, paper ?? ''] : [value];
      const star = (comparisons.get(row.name)?.[k].wilcoxonP ?? 1) < significance ? '*' : ' ';
      return [formatScore(value) + star + (paper === undefined ? '' : ` (${formatScore(paper)})`)];
    });
  return {
    columns: [
      'Policy',
      ...measures.flatMap((measure) => (exact && printed ? [measure, `${measure} printed`] : [measure])),
    ],
    rows: rows.map((row) => [rowLabel(row), ...cells(row)]),
  };
}

/** Each row against the baseline on one measure. */
export function testsTable(
  { measures, rows, baseline, comparisons }: Table,
  measure: Measure,
  exact: boolean,
): DataTable {
  const k = measures.indexOf(measure);
  const base = meanOf(rows.find(({ name }) => name === baseline)!.scores[k]);
  return {
    columns: [
      'Policy',
      `${measure} against ${baseline}`,
      ...(exact ? ['95 % low', '95 % high'] : ['95 % interval']),
      'Wins',
      'Ties',
      'Losses',
      'Wilcoxon p',
      't test p',
      'URisk',
    ],
    rows: rows.flatMap(({ name }) => {
      const result = comparisons.get(name)?.[k];
      if (!result) return [];
      const { change, interval, wins, ties, losses, wilcoxonP, pairedTP, uRisk } = result;
      return [
        exact
          ? [name, change, ...interval, wins, ties, losses, wilcoxonP, pairedTP, uRisk]
          : [
              name,
              formatChange(change, base),
              formatInterval(interval, base),
              wins,
              ties,
              losses,
              formatP(wilcoxonP),
              formatP(pairedTP),
              formatScore(uRisk),
            ],
      ];
    }),
  };
}

/** A line for each scored user and policy. */
export const perUserTable = (
  { userIds }: Dataset,
  { users }: Cohort,
  measures: Measure[],
  rows: Row[],
): DataTable => ({
  columns: ['user', 'policy', ...measures],
  rows: Array.from(users).flatMap((user, k) =>
    rows.map(({ name, scores }) => [userIds[user], name, ...scores.map((values) => values[k])]),
  ),
});

export const recommendationsTable = (
  { userIds, itemIds, titles }: Dataset,
  served: Served,
  n: number,
): DataTable => ({
  columns: ['user', 'rank', 'item', 'title'],
  rows: userIds.flatMap((id, user) =>
    Array.from(listOf(served, user, n), (item, rank) => [id, rank + 1, itemIds[item], titles[item]]),
  ),
});

/** Means over seeds with their standard deviations. */
export const repeatsTable = (measures: Measure[], rows: RepeatedRow[], exact: boolean): DataTable => ({
  columns: ['Policy', ...measures.flatMap((measure) => (exact ? [measure, `${measure} SD`] : [measure]))],
  rows: rows.map((row) => [
    rowLabel(row),
    ...row.means.flatMap((mean, k): (string | number)[] =>
      exact ? [mean, row.spreads[k]] : [`${formatScore(mean)} ± ${formatScore(row.spreads[k])}`],
    ),
  ]),
});
