import { sum } from 'd3';
import { activityOf } from '../../core/data/activity';
import { likesOf } from '../../core/data/audience';
import type { Dataset } from '../../core/data/dataset';
import { itemFacets, type ItemFacet } from '../../core/data/itemFacets';
import type { Slice } from '../../core/data/slice';
import { findRow, itemCounts } from '../../core/data/sparse';
import { exposureOf } from '../../core/measures/beyondAccuracy';
import { scoredUsers } from '../../core/measures/measures';
import { candidateItems } from '../../core/models/candidates';
import { listOf } from '../../core/models/model';
import { nearestItems } from '../../core/models/reasons';
import type { TopLists } from '../../core/policies/topLists';
import { heldOut, known } from '../data/slices';
import { cutOf } from '../data/timeline';
import { firstItems, lists } from '../plan/lists';
import { all, defineStep, type Task } from '../runtime/task';
import type { ListId } from '../settings/settings';
import { datasetInput, type Study } from '../study';

/** The items that can be recommended. All counts are by the dataset's index of an item. */
interface Catalogue {
  candidates: Int32Array;
  /** In the training data. In a log, these are the users who reached the goal. */
  likes: Int32Array;
  facets: ItemFacet[];
}

const catalogueOf = defineStep(
  'catalogue',
  ({ dataset, known, cut }: { dataset: Dataset; known: Slice; cut: number | null }): Catalogue => {
    const [candidates, likes] = [candidateItems(known), itemCounts(known.goals ?? likesOf(known))];
    return { candidates, likes, facets: itemFacets(dataset, candidates, likes, cut ?? Infinity) };
  },
);

/** What one model shows to the scored users. */
export interface Exposure {
  id: ListId;
  lists: TopLists;
  /** The lists that each item is in, and those in which it was a hit. */
  shown: Int32Array;
  hits: Int32Array;
  /** The lists that it would be in if places went in proportion to likes. */
  fair: Float64Array;
}

export interface Exposures extends Catalogue {
  users: Int32Array;
  heldOut: Slice;
  models: Exposure[];
}

const count = defineStep(
  'exposures',
  (inputs: { catalogue: Catalogue; heldOut: Slice; ids: ListId[]; served: TopLists[] }): Exposures => {
    const { catalogue, heldOut, ids, served } = inputs;
    const { likes } = catalogue;
    const users = scoredUsers(heldOut);
    const models = served.map((lists, k) => {
      const [shown, hits] = [exposureOf(lists, users, likes.length), new Int32Array(likes.length)];
      for (const user of users)
        for (const item of listOf(lists, user)) hits[item] += Number(findRow(heldOut.likes, user, item) >= 0);
      const rate = sum(shown) / (sum(likes) || 1);
      return { id: ids[k], lists, shown, hits, fair: Float64Array.from(likes, (liked) => liked * rate) };
    });
    return { ...catalogue, users, heldOut, models };
  },
);

export function exposures(study: Study, ...ids: ListId[]): Task<Exposures> {
  const cut = Number.isFinite(cutOf(study)) ? cutOf(study) : null;
  return count({
    catalogue: catalogueOf({ dataset: datasetInput(study), known: known(study, 'test'), cut }),
    heldOut: heldOut(study, 'test'),
    ids,
    served: all(ids.map((id) => firstItems({ lists: lists(study, 'test', id), n: study.settings.n }))),
  });
}

const describeItem = defineStep(
  'item details',
  ({ dataset, known, item }: { dataset: Dataset; known: Slice; item: number }) => ({
    activity: activityOf(dataset, item),
    neighbours: nearestItems(known, item, dataset.itemIds.keys(), 6),
  }),
);

/** An item's events over time, and the items that are most often liked with it. */
export const itemDetails = (study: Study, item: number) =>
  describeItem({ dataset: datasetInput(study), known: known(study, 'test'), item });
