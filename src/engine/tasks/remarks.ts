import type { Slice } from '../../core/data/slice';
import { itemCounts } from '../../core/data/sparse';
import type { CentreChoice } from '../../core/estimators/pmf';
import { defineStep, gather, type Task } from '../runtime/task';
import type { Study } from '../study';
import { leaks, type Leak } from './leaks';
import { centreChoice } from './pmf';
import { known } from './slices';

/** What a reader of results should know: doubts about imports, and where the method adapted to the data. */
export interface Remarks {
  leaks: (Leak | undefined)[];
  centre: CentreChoice | undefined;
  likedItems: number;
}

const likedItems = defineStep(
  'liked items',
  ({ slice }: { slice: Slice }) => itemCounts(slice.likes).filter(Boolean).length,
);

export const remarks = (study: Study): Task<Remarks> =>
  gather({
    leaks: leaks(study),
    centre: centreChoice(study),
    likedItems: likedItems({ slice: known(study, 'test') }),
  });
