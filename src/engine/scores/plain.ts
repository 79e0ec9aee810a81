import { sort } from 'd3';
import { sides } from '../../core/portfolio/switch';
import { knownForScoring } from '../data/slices';
import {
  importId,
  isBuiltIn,
  isLearned,
  isPersonal,
  labelOf,
  listOn,
  standardModels,
} from '../models/listIds';
import { modelLists } from '../models/modelLists';
import { constrained, lists } from '../plan/lists';
import type { ListId } from '../settings/settings';
import { isPairs, type Study } from '../study';
import type { PolicyKind } from './policyKind';

/** A list as its model ranks it. */
export interface Plain {
  kind: 'plain';
  model: ListId;
}

export const plainPolicy = (model: ListId): Plain => ({ kind: 'plain', model });

/** The lists that are set side by side: the standard ones, the imports, and any that the settings name. */
export function comparedModels(study: Study): ListId[] {
  const learned = isPairs(study) ? [] : (['blend', 'average'] as const);
  const models = [
    ...new Set([
      ...standardModels(study),
      ...sides.map((side) => listOn(study, side)),
      ...study.imports.map(importId),
      ...learned,
    ]),
  ];
  return sort(
    models,
    (id) => Number(!isPersonal(id)),
    (id) => Number(isLearned(id)),
  );
}

/** With fewer rows than this for each user, most users have nothing held out. */
const sparseHistory = 10;

const isSparse = (study: Study) =>
  !isPairs(study) && study.dataset.ratings.item.length < sparseHistory * study.dataset.userIds.length;

export const plain: PolicyKind<Plain> = {
  label: (study, { model }) => labelOf(study, model),
  // On dense data a row shares its lists with the plots.
  lists: (study, stage, { model }) =>
    isBuiltIn(model) && isSparse(study)
      ? constrained(study, stage, model, modelLists(study, stage, model, knownForScoring(study, stage)))
      : lists(study, stage, model),
};
