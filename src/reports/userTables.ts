import type { Dataset } from '../core/data/dataset';
import { listOf } from '../core/models/model';
import type { TopLists } from '../core/policies/topLists';
import { policyLabel } from '../engine/policies/policy';
import type { Study } from '../engine/study';
import type { Cohort } from '../engine/tasks/scores';
import { distinct, findRow, type ScoreTable } from '../engine/tasks/tables';
import type { DataTable } from '../io/write/table';

/** A line for each scored user and each policy of some tables. */
export function perUserTable(study: Study, { users }: Cohort, tables: ScoreTable[]): DataTable {
  const every = tables.flatMap(({ rows }) => rows);
  const rows = distinct(every.map(({ policy }) => policy)).map((policy) => ({
    label: policyLabel(study, policy),
    scores: findRow(every, policy)!.scores,
  }));
  return {
    columns: ['user', 'policy', ...tables[0].measures],
    rows: Array.from(users).flatMap((user, k) =>
      rows.map(({ label, scores }) => [
        study.dataset.userIds[user],
        label,
        ...scores.map((values) => values[k]),
      ]),
    ),
  };
}

export const recommendationsTable = (
  { userIds, itemIds, titles }: Dataset,
  lists: TopLists,
  n: number,
): DataTable => ({
  columns: ['user', 'rank', 'item', 'title'],
  rows: userIds.flatMap((id, user) =>
    Array.from(listOf(lists, user, n), (item, rank) => [id, rank + 1, itemIds[item], titles[item]]),
  ),
});
