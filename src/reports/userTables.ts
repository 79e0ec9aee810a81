import type { Facet } from '../core/data/facets';
import { listOf } from '../core/models/model';
import type { AutoLists } from '../engine/policies/auto';
import { policyLabel } from '../engine/policies/policy';
import type { Study } from '../engine/study';
import type { Cohort } from '../engine/tasks/scores';
import { distinct, findRow, type ScoreTable } from '../engine/tasks/tables';
import type { DataTable } from '../io/write/table';

/** A line for each scored user and each policy of some tables, which ends with the user's segments. */
export function perUserTable(
  study: Study,
  { users }: Cohort,
  tables: ScoreTable[],
  segments: Facet[],
): DataTable {
  const every = tables.flatMap(({ rows }) => rows);
  const rows = distinct(every.map(({ policy }) => policy)).map((policy) => ({
    label: policyLabel(study, policy),
    scores: findRow(every, policy)!.scores,
  }));
  return {
    columns: ['user', 'policy', ...tables[0].measures, ...segments.map(({ name }) => `by ${name}`)],
    rows: Array.from(users).flatMap((user, k) =>
      rows.map(({ label, scores }) => [
        study.dataset.userIds[user],
        label,
        ...scores.map((values) => values[k]),
        ...segments.map(({ labels, binOf }) => labels[binOf[user]] ?? ''),
      ]),
    ),
  };
}

export function recommendationsTable(study: Study, lists: AutoLists): DataTable {
  const { userIds, itemIds, titles } = study.dataset;
  const labels = lists.policies.map((policy) => policyLabel(study, policy));
  return {
    columns: ['user', 'rank', 'item', 'title', 'policy'],
    rows: userIds.flatMap((id, user) =>
      Array.from(listOf(lists, user, study.settings.n), (item, rank) => [
        id,
        rank + 1,
        itemIds[item],
        titles[item],
        labels[lists.policyOf[user]],
      ]),
    ),
  };
}
