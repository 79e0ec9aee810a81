import type { Stage } from '../../core/data/split';
import type { Reranker } from '../../core/policies/topLists';
import { ruleNames, type Side } from '../../core/portfolio/switch';
import { job } from '../runtime/task';
import type { ListId } from '../settings';
import { labelOf, listOn, popularModel, vary, type Study } from '../study';
import { adaptiveB, listPortfolios } from '../tasks/portfolios';
import type { Leader, PolicyKind } from './policyKind';

/** What a policy that weighs risk works on. */
export interface Weighing {
  /** One b for all, or each user's own. */
  b: number | 'adaptive';
  /** Puts this model, on the paper's estimator and against the popular list, in place of what the study explores. */
  on?: ListId;
}

/** One of the two lists in another order. */
export interface Rerank extends Weighing {
  kind: 'rerank';
  reranker: Reranker;
  side: Side;
}

export const rerankPolicy = (reranker: Reranker, side: Side, weighing: Weighing): Rerank => ({
  kind: 'rerank',
  reranker,
  side,
  ...weighing,
});

export const weighedStudy = (study: Study, { on }: Pick<Weighing, 'on'>): Study =>
  on ? vary(study, { model: on, baseline: popularModel(study), estimator: 'paper', longOnly: null }) : study;

export const riskAversion = (study: Study, { b }: Weighing) => (b === 'adaptive' ? adaptiveB(study) : b);

export const followsB = ({ b, on }: Weighing): boolean => b !== 'adaptive' && !on;

/** The papers' ending for adaptive b; a policy of Auto's says its own b. */
export const labelEnding = ({ b, on }: Weighing): string =>
  b === 'adaptive' ? '-A' : on ? ` at b = ${b}` : '';

export const weighingsAround = ({ model, b }: Leader): Weighing[] =>
  b ? [0.1, 1, 10].map((factor) => ({ b: Number((factor * b).toPrecision(2)), on: model })) : [];

export function rerankedLists(base: Study, stage: Stage, policy: Rerank, n: number) {
  const study = weighedStudy(base, policy);
  const { reranker, side } = policy;
  return job('reranked', `Reranking with ${reranker}`, {
    portfolios: listPortfolios(study, stage, listOn(study, side), n, reranker),
    reranker,
    b: riskAversion(study, policy),
  });
}

/** An import with one of these names is quoted, or its row would read as a rule's. */
const ruleLike: string[] = [...ruleNames, 'Golden'];

export const rerank: PolicyKind<Rerank> = {
  label(study, policy) {
    const list = labelOf(study, listOn(weighedStudy(study, policy), policy.side));
    return `${policy.reranker}-${ruleLike.includes(list) ? `“${list}”` : list}${labelEnding(policy)}`;
  },
  lists: rerankedLists,
  followsB,
  challengers: (_, leader) =>
    (['Opt', 'Greedy'] as const).flatMap((reranker) =>
      weighingsAround(leader).map((weighing) => rerankPolicy(reranker, 'personalized', weighing)),
    ),
};
