import type { Slice } from '../../core/data/slice';
import { modelOf } from '../../core/models/builtIn';
import { listOf } from '../../core/models/model';
import {
  byPopularity,
  explainByContributions,
  explainBySimilarities,
  type Contributions,
  type Explanation,
} from '../../core/models/reasons';
import type { Recommendations } from '../../core/policies/recommendations';
import { defineStep, job, type Task } from '../runtime/task';
import type { ListId } from '../settings';
import { isBuiltIn, isPersonal, type Study } from '../study';
import { firstItems, lists } from './lists';
import { known, seedFor } from './slices';
import { tunedParameters } from './tuning';

function contributions(study: Study, model: ListId): Task<Contributions> | undefined {
  if (!isBuiltIn(model) || !modelOf(model).explainer) return undefined;
  return job('contributions', `Explaining ${modelOf(model).label}`, {
    known: known(study, 'test'),
    model,
    parameters: tunedParameters(study, model),
    seed: seedFor(study, 'test', model),
    lists: firstItems({ lists: lists(study, 'test', model), n: study.settings.n }),
  });
}

interface Explaining {
  known: Slice;
  lists: Recommendations;
  terms: Contributions | undefined;
  personal: boolean;
  user: number;
  n: number;
}

const explain = defineStep(
  'explanations',
  ({ known, lists, terms, personal, user, n }: Explaining) =>
    new Map(
      Array.from(listOf(lists, user, n), (item, rank): [number, Explanation] => [
        item,
        !personal || lists.fallback[user]
          ? byPopularity
          : terms
            ? explainByContributions(terms, user, rank)
            : explainBySimilarities(known, user, item),
      ]),
    ),
);

/** Why each item of a user's list is there. */
export const explanations = (study: Study, model: ListId, user: number): Task<Map<number, Explanation>> =>
  explain({
    known: known(study, 'test'),
    lists: lists(study, 'test', model),
    terms: contributions(study, model),
    personal: isPersonal(model),
    user,
    n: study.settings.n,
  });

const findRanks = defineStep('ranks', ({ lists, user }: { lists: Recommendations; user: number }) =>
  listOf(lists, user).slice(),
);

/** As much of a user's ranking as a model keeps, best first. */
export const rankingFor = (study: Study, model: ListId, user: number): Task<Int32Array> =>
  findRanks({ lists: lists(study, 'test', model), user });
