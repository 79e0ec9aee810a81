import type { Facet } from '../core/data/facets';
import { listOf } from '../core/models/model';
import type { AutoLists } from '../engine/policies/auto';
import { plainPolicy } from '../engine/policies/plain';
import { policyId, policyLabel } from '../engine/policies/policy';
import { gather, type Task } from '../engine/runtime/task';
import { forScoring, listOn, type Study } from '../engine/study';
import { chances, type Chances } from '../engine/tasks/chance';
import type { Cohort } from '../engine/tasks/scores';
import { segments } from '../engine/tasks/segments';
import { distinct, findRow, type ScoreTable } from '../engine/tasks/tables';
import type { DataTable } from '../io/write/table';

interface PerUser {
  segments: Facet[];
  chances: Chances | undefined;
}

/** What `perUserTable` says of a user besides their scores. */
export const aboutUsers = (study: Study): Task<PerUser> =>
  gather({ segments: segments(study), chances: chances(forScoring(study)) });

/** A line for each scored user and each policy of some tables. The chance is on the personal model's line. */
export function perUserTable(
  study: Study,
  { users }: Cohort,
  tables: ScoreTable[],
  { segments, chances }: PerUser,
): DataTable {
  const every = tables.flatMap(({ rows }) => rows);
  const rows = distinct(every.map(({ policy }) => policy)).map((policy) => ({
    label: policyLabel(study, policy),
    personal: policyId(policy) === policyId(plainPolicy(listOn(study, 'personalized'))),
    scores: findRow(every, policy)!.scores,
  }));
  return {
    columns: ['user', 'policy', ...tables[0].measures, 'chance', ...segments.map(({ name }) => `by ${name}`)],
    rows: Array.from(users).flatMap((user, k) =>
      rows.map(({ label, personal, scores }) => [
        study.dataset.userIds[user],
        label,
        ...scores.map((values) => values[k]),
        (personal ? chances?.[user] : undefined) ?? '',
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
