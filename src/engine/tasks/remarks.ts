import type { Slice } from '../../core/data/slice';
import { itemCounts } from '../../core/data/sparse';
import type { CentreChoice } from '../../core/estimators/pmf';
import { listOf, type Lists } from '../../core/models/model';
import { all, defineStep, gather, partOf, type Task } from '../runtime/task';
import { importId, type Study } from '../study';
import { leaks, type Leak } from './leaks';
import { modelLists } from './modelLists';
import { centreChoice } from './pmf';
import { cohort } from './scores';
import { known } from './slices';

/** What a reader of results should know: doubts about imports, and where the method adapted to the data. */
export interface Remarks {
  leaks: (Leak | undefined)[];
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

export const remarks = (study: Study, withPmf = true): Task<Remarks> =>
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
    centre: withPmf ? centreChoice(study) : undefined,
    likedItems: likedItems({ slice: known(study, 'test') }),
  });

/** Those that bear on one user's plot. The light estimator does without PMF. */
export const plotRemarks = (study: Study): Task<Remarks> =>
  remarks(study, study.settings.estimator !== 'light');
