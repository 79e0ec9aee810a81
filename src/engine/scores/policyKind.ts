import type { Stage } from '../../core/data/split';
import type { Measure } from '../../core/measures/measures';
import type { TopLists } from '../../core/policies/topLists';
import { Task } from '../runtime/task';
import type { Study } from '../study';

/** A kind of policy: a way to make every user's list. `P` is the plain value that names one policy of the kind. */
export interface PolicyKind<P> {
  /** Its name in a table. Nothing is ever looked up by it. */
  label(study: Study, policy: P): string;
  /** Of `n` items or more. Those of users who are not scored may be left out. */
  lists(study: Study, stage: Stage, policy: P, n: number): Task<TopLists>;
}

/** A row that has scores and no lists, as it chooses with the held-out data in view. */
export interface UpperBoundKind<P> extends Omit<PolicyKind<P>, 'lists'> {
  scores(study: Study, stage: Stage, policy: P, n: number, measures: Measure[]): Task<Float64Array[]>;
}
