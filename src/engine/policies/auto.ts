import { maxIndex } from 'd3';
import { validation, type Stage } from '../../core/data/split';
import { meanOf } from '../../core/measures/statistics';
import { all, defineStep, job, partOf, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { isBuiltIn, isPersonal, isTimeline, standardModels, studyInput, type Study } from '../study';
import { validatedImports } from '../tasks/learned';
import { listPortfolios } from '../tasks/portfolios';
import { validationScores } from '../tasks/scores';
import { tuning } from '../tasks/tuning';
import { fixedKindOf, fixedKinds, type FixedPolicy } from './fixed';
import { plainPolicy } from './plain';
import type { Leader, PolicyKind } from './policyKind';
import { weighedStudy } from './rerank';

/** Whatever does best on validation data. */
export interface Auto {
  kind: 'auto';
}

export const autoPolicy: Auto = { kind: 'auto' };

export interface AutoChoice {
  policy: FixedPolicy;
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

type Leaders = Omit<AutoChoice, 'policy'>;

const decide = defineStep(
  'auto decision',
  (inputs: { winner: number | undefined; policies: FixedPolicy[]; leaders: Leaders }): AutoChoice => ({
    ...inputs.leaders,
    policy: inputs.winner === undefined ? plainPolicy(inputs.leaders.best) : inputs.policies[inputs.winner],
  }),
);

const testChallengers = defineStep(
  'auto challengers',
  ({ study, leaders, b }: { study: Study; leaders: Leaders; b: Leader['b'] }) => {
    const leader = { model: leaders.bestPersonal, b };
    const policies = Object.values(fixedKinds).flatMap(
      (kind): FixedPolicy[] => kind.challengers?.(study, leader) ?? [],
    );
    const winner = job('select', 'Choosing a policy', {
      incumbent: validated(study, plainPolicy(leaders.best)),
      challengers: all(policies.map((policy) => validated(study, policy))),
    });
    return decide({ winner, policies, leaders });
  },
);

const findLeaders = defineStep(
  'auto leaders',
  ({ study, models, scores }: { study: Study; models: ModelId[]; scores: Float64Array[] }) => {
    const bestOf = (counts: (id: ModelId) => boolean) =>
      models[maxIndex(models, (id, k) => (counts(id) ? meanOf(scores[k]) : undefined))];
    const leaders = {
      best: bestOf(() => true),
      bestPersonal: bestOf(isPersonal),
      bestPopular: bestOf((id) => !isPersonal(id)),
    };
    const on = leaders.bestPersonal;
    // The paper's estimator knows nothing of time, so on a timeline its rerankers and rules are not tried.
    const b = isTimeline(study)
      ? undefined
      : partOf(listPortfolios(weighedStudy(study, { on }), validation, on), 'levelB');
    return testChallengers({ study: studyInput(study), leaders, b });
  },
);

/** The best plain list on validation data, unless another policy reliably beats it there. A tie goes to the popular list. */
export function autoChoice(study: Study): Task<AutoChoice> {
  const standard = standardModels(study);
  const models = [
    ...standard.filter((id) => !isPersonal(id)),
    ...standard.filter(isPersonal),
    ...validatedImports(study),
  ];
  const scores = all(models.map((model) => validated(study, plainPolicy(model))));
  return findLeaders({ study: studyInput(study), models, scores });
}

const serve = defineStep(
  'auto lists',
  ({ study, choice, stage, n }: { study: Study; choice: AutoChoice; stage: Stage; n: number }) =>
    fixedKindOf(choice.policy).lists(study, stage, choice.policy, n),
);

export const auto: PolicyKind<Auto> = {
  label: () => 'Auto',
  lists: (study, stage, _, n) => serve({ study: studyInput(study), choice: autoChoice(study), stage, n }),
  compared: () => [autoPolicy],
};

/** What Auto serves each user, from models that are fitted on all that `stage` knows. */
export const autoLists = (study: Study, stage: Stage = 'test') =>
  auto.lists(study, stage, autoPolicy, study.settings.n);

/**
 * Rows that Tangency held out for its own scoring are given back before lists are delivered, or users would be
 * offered what they have rated. A test set that came with the data stays out.
 */
export const deliveryStage = ({ dataset, settings }: Study): Stage =>
  settings.split === 'fold' || (settings.split === 'time' && 'test' in dataset.folds) ? 'test' : 'delivery';
