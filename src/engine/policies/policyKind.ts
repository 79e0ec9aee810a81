import type { Stage } from '../../core/data/split';
import type { Measure } from '../../core/measures/measures';
import type { TopLists } from '../../core/policies/topLists';
import type { Task } from '../runtime/task';
import type { ListId } from '../settings';
import type { Study } from '../study';

/** What Auto has found on validation data by the time that it asks for challengers. */
export interface Leader {
  /** The best personal model, and the default b of its portfolios on the paper's estimator. */
  model: ListId;
  b?: number;
}

/** A kind of policy: a way to make every user's list. `P` is the plain value that names one policy of the kind. */
export interface PolicyKind<P> {
  /** Its name in a table. Nothing is ever looked up by it. */
  label(study: Study, policy: P): string;
  lists(study: Study, stage: Stage, policy: P, n: number): Task<TopLists>;
  /** Whether it is at the shared b. */
  followsB?(policy: P): boolean;
  /** Its rows in the table of models. */
  compared?(study: Study): P[];
  /** The policies that Auto sets against the best plain list. */
  challengers?(study: Study, leader: Leader): P[];
}

/** A row that has scores and no lists, as it chooses with the held-out data in view. */
export interface UpperBoundKind<P> extends Omit<PolicyKind<P>, 'lists' | 'challengers'> {
  scores(study: Study, stage: Stage, policy: P, n: number, measures: Measure[]): Task<Float64Array[]>;
}
