import type { Slice } from '../../core/data/slice';
import { itemCounts } from '../../core/data/sparse';
import type { CentreChoice } from '../../core/estimators/pmf';
import { listOf, type Lists } from '../../core/models/model';
import { known } from '../data/slices';
import { importId } from '../models/listIds';
import { modelLists } from '../models/modelLists';
import { centreChoice } from '../papers/zhang/estimator';
import { all, defineStep, gather, partOf, type Task } from '../runtime/task';
import { followsPaper, type Study } from '../study';
import { leaks, type Leak } from './leaks';
import { cohort } from './scores';

/** What a reader of results should know: doubts about imports, and where the method adapted to the data. */
export interface Remarks {
  leaks: Leak[][];
  /** For each import, how many of the scored users it leaves with an empty list. */
  emptyLists: number[];
  centre: CentreChoice | undefined;
  likedItems: number;
}

const likedItems = defineStep(
  'liked items',
  ({ slice }: { slice: Slice }) => itemCounts(slice.likes).filter(Boolean).length,
);

const countEmpty = defineStep(
  'empty lists',
  ({ lists, users }: { lists: Lists; users: Int32Array }) =>
    users.filter((user) => !listOf(lists, user).length).length,
);

export const remarks = (study: Study): Task<Remarks> =>
  gather({
    leaks: leaks(study),
    emptyLists: all(
      study.imports.map((entry) =>
        countEmpty({
          lists: modelLists(study, 'test', importId(entry)),
          users: partOf(cohort(study, 'test'), 'users'),
        }),
      ),
    ),
    centre: followsPaper(study) ? centreChoice(study) : undefined,
    likedItems: likedItems({ slice: known(study, 'test') }),
  });
