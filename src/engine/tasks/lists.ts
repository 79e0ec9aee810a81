import type { Stage } from '../../core/data/split';
import { learnedDefaultB } from '../../core/estimators/learned';
import { listOf, userCount } from '../../core/models/model';
import type { Recommendations } from '../../core/policies/recommendations';
import { topLists, type TopLists } from '../../core/policies/topLists';
import { defineStep, type Task } from '../runtime/task';
import type { ListId } from '../settings';
import type { Study } from '../study';
import { blendLists } from './learned';
import { modelLists } from './modelLists';

/** Every user's list from a model, an import or Blend, with `n` items or more. */
export const lists = (study: Study, stage: Stage, id: ListId, n = study.settings.n): Task<Recommendations> =>
  id === 'blend' ? blendLists(study, stage, learnedDefaultB, n) : modelLists(study, stage, id);

/** Only what is shown of each list. */
export const firstItems = defineStep('first items', ({ lists, n }: { lists: TopLists; n: number }) =>
  topLists(userCount(lists), n, (user) => listOf(lists, user, n)),
);
