import { greatest, range } from 'd3';
import type { Dataset } from '../../core/data/dataset';
import type { Slice } from '../../core/data/slice';
import type { Stage } from '../../core/data/split';
import { averageChances, rankByChance } from '../../core/hits/blend';
import type { Valuation } from '../../core/hits/hitModel';
import { poolSize } from '../../core/hits/pool';
import { reliablyBeats } from '../../core/measures/gains';
import type { Measure } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { modelOf } from '../../core/models/builtIn';
import { topByScore } from '../../core/models/candidates';
import { listOf, userCount, type Lists } from '../../core/models/model';
import {
  constrain,
  resolveConstraints,
  noConstraints,
  type Constraints,
  type Limits,
  type Supply,
} from '../../core/plan/constraints';
import { withFallback, type Recommendations } from '../../core/policies/recommendations';
import { chooseLists, scoresByUser, topLists, type TopLists } from '../../core/policies/topLists';
import { silent } from '../../core/progress';
import { seeded } from '../../core/random';
import { heldOut, known, stageLabel } from '../data/slices';
import type { ModelRequest } from '../models/fitLists';
import { isBuiltIn, isPersonal, listOn, popularModel } from '../models/listIds';
import { depthFor, modelLists } from '../models/modelLists';
import { tunedParameters } from '../models/tuning';
import { choosingMeasure } from '../protocols/protocolOf';
import { all, defineJob, defineStep, gather, Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { datasetInput, followsPaper, studyInput, vary, type Study } from '../study';
import { knownAt, planStages, valuation } from './hits';

const blendJob = defineJob('blend', (input: { valuation: Valuation; depth: number }, progress) =>
  rankByChance(input.valuation, input.depth, progress),
);

const averageScores = defineJob('average chances', (input: { valuation: Valuation }) =>
  averageChances(input.valuation),
);

const modelScores = defineJob(
  'popularity',
  ({ model, parameters, known }: ModelRequest & { known: Slice }) =>
    modelOf(model).fit(known, parameters, seeded(''), silent) as ArrayLike<number>,
);

/** The items' scores under a list that is the same for everyone. Trending or POP stands in for a personal one. */
export function popularity(study: Study, stage: Stage, id: ListId): Task<ArrayLike<number>> {
  if (id === 'average')
    return averageScores(stageLabel('Valuing the average user’s items', stage), {
      valuation: valuation(study, stage),
    });
  const model = isBuiltIn(id) && !isPersonal(id) ? id : popularModel(study);
  const parameters = tunedParameters(study, model);
  return modelScores('Counting popularity', { model, parameters, known: known(study, stage) });
}

const limitsStep = defineStep('limits', (input: { dataset: Dataset; constraints: Constraints; n: number }) =>
  resolveConstraints(input.dataset, input.constraints, input.n),
);

/** Availability is of `today`, and says nothing of the past. */
export function listLimits(study: Study, today = false): Task<Limits> {
  const { constraints, n } = study.settings;
  const held = today ? constraints : { ...constraints, available: null };
  return limitsStep({ dataset: datasetInput(study), constraints: held, n });
}

export const supply = (study: Study, stage: Stage, id: ListId, today = false) => ({
  limits: listLimits(study, today),
  known: known(study, stage),
  popularity: popularity(study, stage, id),
});

export const isConstrained = ({ settings: { constraints } }: Study): boolean =>
  Boolean(constraints.exclude?.length || Object.keys(constraints.maxPer ?? {}).length);

/** The study without its constraints, and with the baseline that they led to. */
export const unconstrained = (study: Study, baseline: ListId): Study =>
  isConstrained(study) ? vary(study, { constraints: noConstraints, baseline }) : study;

const constrainJob = defineJob('constrain', ({ lists, n, ...from }: Supply & { lists: Lists; n: number }) =>
  constrain(lists, from, n),
);

/** Every list that is scored or served passes through here, so that all compete under the same constraints. */
export function constrained<T extends Lists>(
  study: Study,
  stage: Stage,
  id: ListId,
  lists: Task<T>,
): Task<T> {
  if (!isConstrained(study)) return lists;
  const inputs = { ...supply(study, stage, id), lists, n: study.settings.n };
  return constrainJob('Applying the rules', inputs) as Task<T>;
}

const averageJob = defineJob(
  'average user',
  ({ scores, known, depth }: { scores: ArrayLike<number>; known: Slice; depth: number }) => {
    const lists = topByScore(scores, known, depth);
    return withFallback(lists, lists, () => true);
  },
);

export const learnedDepth = (study: Study) => Math.max(study.settings.n, Math.min(poolSize, depthFor(study)));

/** Each user's items by falling chance of a hit. A user with no liked history has none. */
export const likeliestHits = (study: Study, stage: Stage): Task<Lists> =>
  constrained(
    study,
    stage,
    'blend',
    blendJob(stageLabel('Valuing each user’s items', stage), {
      valuation: valuation(study, stage),
      depth: learnedDepth(study),
    }),
  );

const orPopular = defineStep(
  'or the popular list',
  ({ own, popular }: Record<'own' | 'popular', Lists>): Recommendations => {
    const fallback = new Uint8Array(userCount(own)).map((_, user) => Number(own.item[user * own.depth] < 0));
    return { ...own, ...chooseLists([own, popular], fallback, own.depth), fallback };
  },
);

/** Every user's list from a model, an import or the model of hits, with n items or more. */
export function lists(study: Study, stage: Stage, id: ListId): Task<Recommendations> {
  if (id === 'average') {
    const inputs = {
      scores: popularity(study, stage, id),
      known: knownAt(study, stage),
      depth: learnedDepth(study),
    };
    return constrained(study, stage, id, averageJob('Ranking the average user’s items', inputs));
  }
  if (id !== 'blend') return constrained(study, stage, id, modelLists(study, stage, id));
  const { baseline } = study.settings;
  const popular =
    baseline && isPersonal(baseline) ? lists(study, stage, popularModel(study)) : popularLists(study, stage);
  return orPopular({ own: likeliestHits(study, stage), popular });
}

/** As `lists`, for the users that a plan needs at the stage. */
export const planSide = (study: Study, stage: Stage, id: ListId): Task<Recommendations> =>
  isBuiltIn(id)
    ? constrained(study, stage, id, modelLists(study, stage, id, knownAt(study, stage)))
    : lists(study, stage, id);

const choose = defineJob(
  'baseline',
  ({
    ids,
    windows,
    measure,
  }: {
    ids: ListId[];
    windows: { lists: TopLists; heldOut: Slice }[][];
    measure: Measure;
  }) => {
    const scores = windows.map((each) => scoresByUser(each, measure));
    const better = range(ids.length).filter((k) => !k || reliablyBeats(scores[k], scores[0]));
    return ids[greatest(better, (k) => meanOf(scores[k]))!];
  },
);

/**
 * The plan's popular list: the one that the settings name, or else Trending or POP unless another list that is not
 * personal reliably beats it on validation data.
 */
export function baselineOf(study: Study): ListId | Task<ListId> {
  if (study.settings.baseline || followsPaper(study) || study.draft) return listOn(study, 'popular');
  const ids = [...new Set<ListId>([popularModel(study), 'pop', 'average'])];
  const windows = ids.map((id) =>
    all(
      planStages(study).map((stage) =>
        gather({ lists: planSide(study, stage, id), heldOut: heldOut(study, stage) }),
      ),
    ),
  );
  return choose('Choosing the popular list', { ids, windows: all(windows), measure: choosingMeasure(study) });
}

const listsOf = defineStep(
  'lists of',
  ({ study, stage, id }: { study: Study; stage: Stage; id: ListId }): Task<Recommendations> =>
    planSide(study, stage, id),
);

/** Every user's popular list: the baseline's, less what they have had. */
export const popularLists = (study: Study, stage: Stage): Task<Recommendations> =>
  listsOf({ study: studyInput(study), stage, id: baselineOf(study) });

/** Only what is shown of each list. */
export const firstItems = defineStep('first items', ({ lists, n }: { lists: TopLists; n: number }) =>
  topLists(userCount(lists), n, (user) => listOf(lists, user, n)),
);
