import { greatest } from 'd3';
import type { Facet } from '../../core/data/facets';
import { membership, type Segment } from '../../core/data/segments';
import { validation, type Stage } from '../../core/data/split';
import type { Allocation } from '../../core/measures/gains';
import { reliablyBeats } from '../../core/measures/selection';
import { meanOf } from '../../core/measures/statistics';
import { userCount } from '../../core/models/model';
import { chooseLists, type TopLists } from '../../core/policies/topLists';
import { all, defineStep, job, partOf, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import {
  forScoring,
  isBuiltIn,
  isPersonal,
  isTimeline,
  popularModel,
  standardModels,
  studyInput,
  validationStages,
  type Study,
} from '../study';
import { validatedImports } from '../tasks/learned';
import { listPortfolios } from '../tasks/portfolios';
import { validationScores } from '../tasks/scores';
import { scoredSegments, segments } from '../tasks/segments';
import { tuning } from '../tasks/tuning';
import { fixedKindOf, fixedKinds, type FixedPolicy } from './fixed';
import { plainPolicy } from './plain';
import type { Leader, PolicyKind } from './policyKind';
import { weighedStudy } from './rerank';

/** For each segment, what validation data shows to be best for it. */
export interface Auto {
  kind: 'auto';
}

export const autoPolicy: Auto = { kind: 'auto' };

export interface AutoChoice {
  /** What users get, but for those in `exceptions`, who get `other`. One is `personal`, the other `bestPopular`'s list. */
  policy: FixedPolicy;
  other: FixedPolicy;
  exceptions: Segment[];
  /** The best personal policy, whether or not it is served. */
  personal: FixedPolicy;
  /** The single model that is best on validation data, and the best of those that are personal and that are not. */
  best: ModelId;
  bestPersonal: ModelId;
  bestPopular: ModelId;
}

/** A tuned model is judged on users who did not choose its parameters. */
export function validated(study: Study, policy: FixedPolicy): Task<Float64Array> {
  const search = policy.kind === 'plain' && isBuiltIn(policy.model) ? tuning(study, policy.model) : undefined;
  if (search) return partOf(search, 'outOfFold');
  return validationScores(study, (stage) =>
    fixedKindOf(policy).lists(study, stage, policy, study.settings.n),
  );
}

type Leaders = Pick<AutoChoice, 'best' | 'bestPersonal' | 'bestPopular'>;

const validatedModels = (study: Study): ModelId[] => [...standardModels(study), ...validatedImports(study)];

const plainScores = (study: Study, models: ModelId[]) =>
  all(models.map((model) => validated(study, plainPolicy(model))));

const decide = defineStep(
  'auto decision',
  (inputs: {
    chosen: Allocation & { winner?: number };
    policies: FixedPolicy[];
    leaders: Leaders;
  }): AutoChoice => {
    const { chosen, policies, leaders } = inputs;
    const personal =
      chosen.winner === undefined ? plainPolicy(leaders.bestPersonal) : policies[chosen.winner];
    const popular = plainPolicy(leaders.bestPopular);
    const [policy, other] = chosen.personalize ? [personal, popular] : [popular, personal];
    return { ...leaders, personal, policy, other, exceptions: chosen.exceptions };
  },
);

const testChallengers = defineStep(
  'auto challengers',
  ({ study, leaders, b }: { study: Study; leaders: Leaders; b: Leader['b'] }) => {
    const leader = { model: leaders.bestPersonal, b };
    const policies = Object.values(fixedKinds).flatMap(
      (kind): FixedPolicy[] => kind.challengers?.(study, leader) ?? [],
    );
    const chosen = job('choosePolicy', 'Choosing a policy', {
      models: plainScores(study, validatedModels(study).filter(isPersonal)),
      challengers: all(policies.map((policy) => validated(study, policy))),
      popular: validated(study, plainPolicy(leaders.bestPopular)),
      stages: scoredSegments(study, validationStages(study)),
    });
    return decide({ chosen, policies, leaders });
  },
);

const findLeaders = defineStep(
  'auto leaders',
  ({ study, models, scores }: { study: Study; models: ModelId[]; scores: Float64Array[] }) => {
    const scoresOf = (id: ModelId) => scores[models.indexOf(id)];
    const bestOf = (ids: ModelId[]) => greatest(ids, (id) => meanOf(scoresOf(id)))!;
    const usual = popularModel(study);
    const better = models.filter((id) => !isPersonal(id) && reliablyBeats(scoresOf(id), scoresOf(usual)));
    const [bestPersonal, bestPopular] = [bestOf(models.filter(isPersonal)), bestOf([usual, ...better])];
    const leaders = { best: bestOf([bestPopular, bestPersonal]), bestPersonal, bestPopular };
    // The paper's estimator knows nothing of time, so on a timeline its rerankers and rules are not tried.
    const b = isTimeline(study)
      ? undefined
      : partOf(listPortfolios(weighedStudy(study, { on: bestPersonal }), validation, bestPersonal), 'levelB');
    return testChallengers({ study: studyInput(study), leaders, b });
  },
);

/** The best personal policy and the best list that is not personal, and who gets which: all by validation data. */
export function autoChoice(base: Study): Task<AutoChoice> {
  const study = forScoring(base);
  const models = validatedModels(study);
  return findLeaders({ study: studyInput(study), models, scores: plainScores(study, models) });
}

/** Auto's lists, and for each user the index in `policies` of the one that made theirs. */
export interface AutoLists extends TopLists {
  policies: FixedPolicy[];
  policyOf: Uint8Array;
}

interface Sources {
  /** The usual policy, the other if anyone gets it, and last the list that a personal model falls back on. */
  policies: FixedPolicy[];
  lists: (TopLists & { fallback?: Uint8Array })[];
  exceptions: Segment[];
  facets: Facet[];
}

const bySegment = defineStep(
  'lists by segment',
  ({ policies, lists, exceptions, facets }: Sources): AutoLists => {
    const tests = exceptions.map((segment) => membership(facets, segment));
    const { item, depth, row } = lists[0];
    const source = new Uint8Array(userCount(lists[0])).map((_, user) =>
      Number(tests.some((has) => has(user))),
    );
    const policyOf = source.map((k, user) => {
      const policy = policies[k];
      const personal = policy.kind !== 'plain' || isPersonal(policy.model);
      return personal && lists[k].fallback?.[user] ? policies.length - 1 : k;
    });
    return { ...(tests.length ? chooseLists(lists, source) : { item, depth, row }), policies, policyOf };
  },
);

const serve = defineStep(
  'auto lists',
  ({ study, choice, stage, n }: { study: Study; choice: AutoChoice; stage: Stage; n: number }) => {
    const { policy, other, exceptions } = choice;
    const served = exceptions.length ? [policy, other] : [policy];
    return bySegment({
      policies: [...served, plainPolicy(popularModel(study))],
      lists: all(served.map((each) => fixedKindOf(each).lists(study, stage, each, n))),
      exceptions,
      facets: exceptions.length ? segments(study, stage) : [],
    });
  },
);

/** What Auto serves each user, from models that are fitted on all that `stage` knows. */
export const autoLists = (study: Study, stage: Stage = 'test', n = study.settings.n): Task<AutoLists> =>
  serve({ study: studyInput(study), choice: autoChoice(study), stage, n });

export const auto: PolicyKind<Auto> = {
  label: () => 'Auto',
  lists: (study, stage, _, n) => autoLists(study, stage, n),
  compared: () => [autoPolicy],
};

/**
 * Rows that Tangency held out for its own scoring are given back before lists are delivered, or users would be
 * offered what they have rated. A test set that came with the data stays out.
 */
export const deliveryStage = ({ dataset, settings }: Study): Stage =>
  settings.split === 'fold' || (settings.split === 'time' && 'test' in dataset.folds) ? 'test' : 'delivery';
