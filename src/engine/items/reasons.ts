import { bisectLeft } from 'd3';
import { compact } from '../../core/data/compact';
import type { Slice } from '../../core/data/slice';
import { modelOf } from '../../core/models/builtIn';
import { listOf, type Explainer } from '../../core/models/model';
import {
  byPopularity,
  contributionsOf,
  explainByContributions,
  explainBySimilarities,
  type Contributions,
  type Explanation,
} from '../../core/models/reasons';
import type { Recommendations } from '../../core/policies/recommendations';
import type { TopLists } from '../../core/policies/topLists';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';
import { known, seedFor } from '../data/slices';
import type { ModelRequest } from '../models/fitLists';
import { isBuiltIn, isPersonal } from '../models/listIds';
import { tunedParameters } from '../models/tuning';
import { firstItems, lists } from '../plan/lists';
import { defineJob, defineStep, type Task } from '../runtime/task';
import type { ListId } from '../settings/settings';
import type { Study } from '../study';

/** Fits a model as `recommend` did, and explains the lists that it gave. */
const refit = defineJob(
  'contributions',
  (input: ModelRequest & { known: Slice; seed: string; lists: TopLists }, progress: Progress) => {
    const model = modelOf(input.model);
    const compacted = input.known.timeline ? compact(input.known) : undefined;
    const slice = compacted?.slice ?? input.known;
    const explain = model.explainer!(model.fit(slice, input.parameters, seeded(input.seed), progress), slice);
    if (!compacted) return contributionsOf(explain, input.lists);
    const { users, items } = compacted;
    const explainWhole: Explainer = (user, item, add) => {
      const row = bisectLeft(users, user);
      if (users[row] === user)
        explain(row, bisectLeft(items, item), (source, term) => add(items[source], term));
    };
    return contributionsOf(explainWhole, input.lists);
  },
);

function contributions(study: Study, model: ListId): Task<Contributions> | undefined {
  if (!isBuiltIn(model) || !modelOf(model).explainer) return undefined;
  return refit(`Explaining ${modelOf(model).label}`, {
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
