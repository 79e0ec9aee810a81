import { maxIndex } from 'd3';
import { validation, type Stage } from '../../core/data/split';
import { learnedDefaultB } from '../../core/learned/defaultB';
import { mainMeasure } from '../../core/measures/measures';
import type { Served } from '../../core/policies/serve';
import { ruleNames, type RuleName } from '../../core/portfolio/switch';
import { all, derive, job, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { baseModels, isPairs, labelOf, vary, type Study } from '../study';
import { contest } from './contests';
import { blendLists, inputImports } from './learned';
import { lists } from './lists';
import { heldOut } from './slices';
import { meanOf } from './tables';

/** A way to make every user's list. Rerankers and rules work on the paper's estimator, with POP as the other list. */
export type Policy =
  | { kind: 'plain'; model: ModelId }
  | { kind: 'Blend'; b: number }
  | { kind: 'Greedy' | 'Opt' | RuleName; model: ModelId; b: number };

export function policyName(policy: Policy): string {
  if (policy.kind === 'plain') return labelOf(policy.model);
  if (policy.kind === 'Blend') return `Blend at b = ${policy.b}`;
  const reranked = policy.kind === 'Greedy' || policy.kind === 'Opt';
  return `${reranked ? `${policy.kind}-` : `Opt-${policy.kind} on `}${labelOf(policy.model)} at b = ${policy.b}`;
}

/** Whatever is being explored, Auto's candidates stay the same. */
const contestOf = (study: Study, stage: Stage, model: ModelId) =>
  contest(vary(study, { model, baseline: 'pop', estimator: 'paper', longOnly: null }), stage);

function served(study: Study, stage: Stage, policy: Policy): Task<Served> {
  if (policy.kind === 'plain') return lists(study, stage, policy.model);
  if (policy.kind === 'Blend') return blendLists(study, stage, policy.b);
  const common = { contest: contestOf(study, stage, policy.model), b: policy.b };
  return policy.kind === 'Greedy'
    ? job('greedyLists', 'Reranking with Greedy', { ...common, side: 'personalized' })
    : job('optLists', 'Reranking with Opt', {
        ...common,
        policy: policy.kind === 'Opt' ? 'personalized' : policy.kind,
      });
}

function validated(study: Study, policies: Policy[]): Task<Float64Array[]> {
  const measures = [mainMeasure(study.dataset.scale.feedback, study.settings.n)];
  const scores = policies.map((policy) =>
    job('score', 'Scoring on validation data', {
      served: served(study, validation, policy),
      heldOut: heldOut(study, validation),
      measures,
    }),
  );
  return derive('first measure', { scores: all(scores) }, (inputs) => inputs.scores.map(([first]) => first));
}

export interface AutoChoice {
  policy: Policy;
  /** The single model that is best on validation data, and the best but POP. */
  best: ModelId;
  bestPersonal: ModelId;
}

/** The best plain list on validation data, unless another policy reliably beats it there. */
export function autoChoice(study: Study): Task<AutoChoice> {
  const models: ModelId[] = ['pop', ...baseModels(study), ...inputImports(study)];
  const plain = validated(
    study,
    models.map((model) => ({ kind: 'plain', model })),
  );
  // Every setting is named in the key, as the tasks that this one goes on to ask for depend on many of them.
  const { settings } = vary(study, { model: 'pop', baseline: 'pop', estimator: 'paper', longOnly: null });
  const key = { ...settings, b: undefined, rule: undefined, adaptive: undefined };
  return derive('auto', { plain, key }, (scores) => {
    const means = scores.plain.map(meanOf);
    const [best, bestPersonal] = [models[maxIndex(means)], models[1 + maxIndex(means.slice(1))]];
    const incumbent = derive(
      'incumbent',
      { plain, at: maxIndex(means) },
      (inputs) => inputs.plain[inputs.at],
    );
    return derive(
      'auto challengers',
      { solved: contestOf(study, validation, bestPersonal), incumbent, key },
      ({ solved }) => {
        const grid = [0.1, 1, 10].map((factor) => Number((factor * solved.defaultB).toPrecision(2)));
        const policies: Policy[] = [
          ...(isPairs(study)
            ? []
            : [learnedDefaultB, 10 * learnedDefaultB].map((b): Policy => ({ kind: 'Blend', b }))),
          ...(['Opt', 'Greedy', ...ruleNames] as const).flatMap((kind) =>
            grid.map((b) => ({ kind, model: bestPersonal, b })),
          ),
        ];
        const winner = job('challenge', 'Choosing a policy', {
          incumbent,
          challengers: validated(study, policies),
        });
        return derive('auto winner', { winner, policies, best, bestPersonal }, (inputs): AutoChoice => ({
          policy: inputs.winner === undefined ? { kind: 'plain', model: best } : policies[inputs.winner],
          best,
          bestPersonal,
        }));
      },
    );
  });
}

/** What Auto serves each user, from models that are fitted on all that `stage` knows. */
export const autoLists = (study: Study, stage: Stage = 'test'): Task<Served> =>
  derive('auto lists', { choice: autoChoice(study), stage }, ({ choice }) =>
    served(study, stage, choice.policy),
  );

/**
 * Rows that Tangency held out for its own scoring are given back before lists are delivered, or users would be
 * offered what they have rated. A test set that came with the data stays out.
 */
export const deliveryStage = ({ settings }: Study): Stage =>
  settings.split === 'fold' ? 'test' : 'delivery';
