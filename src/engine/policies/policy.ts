import type { Stage } from '../../core/data/split';
import type { Measure } from '../../core/measures/measures';
import type { TopLists } from '../../core/policies/topLists';
import type { Task } from '../runtime/task';
import type { Study } from '../study';
import { scores } from '../tasks/scores';
import { auto } from './auto';
import { fixedKinds } from './fixed';
import { golden } from './golden';
import type { PolicyKind, UpperBoundKind } from './policyKind';

const kinds = { ...fixedKinds, auto, golden };

/** A row of a table. */
export type Policy = Parameters<(typeof kinds)[keyof typeof kinds]['label']>[1];

const kindOf = ({ kind }: Policy): PolicyKind<Policy> | UpperBoundKind<Policy> => kinds[kind];

/** Equal for equal policies, whatever they are called. */
export const policyId = (policy: Policy): string => JSON.stringify(policy, Object.keys(policy).sort());

export const policyLabel = (study: Study, policy: Policy): string => kindOf(policy).label(study, policy);

export const followsB = (policy: Policy): boolean => kindOf(policy).followsB?.(policy) ?? false;

export const isUpperBound = (policy: Policy): boolean => 'scores' in kindOf(policy);

/** The rows of the table of models. */
export const comparedPolicies = (study: Study): Policy[] =>
  Object.values(kinds).flatMap((kind): Policy[] => kind.compared?.(study) ?? []);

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
