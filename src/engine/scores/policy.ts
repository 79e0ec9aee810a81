import { sort } from 'd3';
import type { Stage } from '../../core/data/split';
import type { Measure } from '../../core/measures/measures';
import type { TopLists } from '../../core/policies/topLists';
import { golden, reranking, switching } from '../papers/zhang/policies';
import { auto } from '../plan/auto';
import type { Task } from '../runtime/task';
import type { Study } from '../study';
import { plain } from './plain';
import type { PolicyKind, UpperBoundKind } from './policyKind';
import { scores } from './scores';

const kinds = { plain, auto, rerank: reranking, switch: switching, golden };

/** A row of a table. */
export type Policy = Parameters<(typeof kinds)[keyof typeof kinds]['label']>[1];

const kindOf = ({ kind }: Policy): PolicyKind<Policy> | UpperBoundKind<Policy> => kinds[kind];

/** Equal for equal policies, whatever they are called. */
export const policyId = (policy: Policy): string =>
  JSON.stringify(sort(Object.entries(policy), ([key]) => key));

export const policyLabel = (study: Study, policy: Policy): string => kindOf(policy).label(study, policy);

/** Whether it is one of Zhang et al.'s rows at the shared b. */
export const followsB = (policy: Policy): boolean => 'b' in policy && typeof policy.b === 'number';

export const isUpperBound = (policy: Policy): boolean => 'scores' in kindOf(policy);

/** Every user's list of `n` items or more. An upper bound has none. */
export function policyLists(
  study: Study,
  stage: Stage,
  policy: Policy,
  n: number,
): Task<TopLists> | undefined {
  const kind = kindOf(policy);
  return 'scores' in kind ? undefined : kind.lists(study, stage, policy, n);
}

/** For each measure, the score of each scored user, with lists of `n` items. */
export function policyScores(
  study: Study,
  stage: Stage,
  policy: Policy,
  n: number,
  measures: Measure[],
): Task<Float64Array[]> {
  const kind = kindOf(policy);
  return 'scores' in kind
    ? kind.scores(study, stage, policy, n, measures)
    : scores(study, stage, kind.lists(study, stage, policy, n), measures);
}
