import type { Stage } from '../../core/data/split';
import { learnedDefaultB } from '../../core/estimators/learned';
import type { Recommendations } from '../../core/policies/recommendations';
import type { Task } from '../runtime/task';
import type { ListId } from '../settings';
import type { Study } from '../study';
import { blendLists } from './learned';
import { modelLists } from './modelLists';

/** Every user's list from a model, an import or Blend, with `n` items or more. */
export const lists = (study: Study, stage: Stage, id: ListId, n = study.settings.n): Task<Recommendations> =>
  id === 'blend' ? blendLists(study, stage, learnedDefaultB, n) : modelLists(study, stage, id);
