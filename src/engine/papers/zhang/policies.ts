import type { Stage } from '../../../core/data/split';
import { directionOf, type Measure } from '../../../core/measures/measures';
import { trackOptima } from '../../../core/policies/optima';
import type { ListPortfolios, SwitchPortfolios } from '../../../core/policies/portfolios';
import {
  chooseLists,
  rerank,
  type Reranker,
  type RiskAversion,
  type TopLists,
} from '../../../core/policies/topLists';
import { ruleNames, sides, type RuleName, type Side } from '../../../core/portfolio/switch';
import { labelOf, listOn } from '../../models/listIds';
import { all, defineJob, defineStep, partOf, Task } from '../../runtime/task';
import type { PolicyKind, UpperBoundKind } from '../../scores/policyKind';
import { scores } from '../../scores/scores';
import type { Study } from '../../study';
import { adaptiveB, listPortfolios, switchPortfolios } from './portfolios';

/** One b for all, or each user's own. */
export type PolicyB = number | 'adaptive';

/** One of the two lists in another order. */
interface Rerank {
  kind: 'rerank';
  reranker: Reranker;
  side: Side;
  b: PolicyB;
}

/** For each user, the Opt list that a rule chooses. */
interface Switch {
  kind: 'switch';
  rule: RuleName;
  b: PolicyB;
}

/** For each user and measure, whichever Opt list scores better: the most that a switch could gain. */
interface Golden {
  kind: 'golden';
  b: PolicyB;
}

export const rerankPolicy = (reranker: Reranker, side: Side, b: PolicyB): Rerank => ({
  kind: 'rerank',
  reranker,
  side,
  b,
});
export const switchPolicy = (rule: RuleName, b: PolicyB): Switch => ({ kind: 'switch', rule, b });

const riskAversion = (study: Study, b: PolicyB) => (b === 'adaptive' ? adaptiveB(study) : b);

/** The paper's ending for adaptive b. */
const ending = (b: PolicyB) => (b === 'adaptive' ? '-A' : '');

const rerankJob = defineJob(
  'rerank',
  (input: { portfolios: ListPortfolios; reranker: Reranker; b: RiskAversion }) =>
    rerank(input.portfolios, input.reranker, input.b),
);

/** By rule, 1 for each user who gets the popular list. */
const choicesJob = defineJob(
  'choices',
  (input: { portfolios: SwitchPortfolios; b: RiskAversion }) =>
    trackOptima(input.portfolios)(input.b).takesPopular,
);

/** An import with one of these names is quoted, or its row would read as a rule's. */
const ruleLike: string[] = [...ruleNames, 'Golden'];

export const reranking: PolicyKind<Rerank> = {
  label(study, { reranker, side, b }) {
    const list = labelOf(study, listOn(study, side));
    return `${reranker}-${ruleLike.includes(list) ? `“${list}”` : list}${ending(b)}`;
  },
  lists: (study, stage, { reranker, side, b }, n) =>
    rerankJob(`Reranking with ${reranker}`, {
      portfolios: listPortfolios(study, stage, listOn(study, side), n, reranker),
      reranker,
      b: riskAversion(study, b),
    }),
};

const optLists = (study: Study, stage: Stage, b: PolicyB, n: number) =>
  sides.map((side) => reranking.lists(study, stage, rerankPolicy('Opt', side, b), n));

/** 1 for each user to whom the rule gives the popular list. */
export const popularTakers = (study: Study, stage: Stage, { rule, b }: Switch, n: number): Task<Uint8Array> =>
  partOf(
    choicesJob('Choosing between the lists', {
      portfolios: switchPortfolios(study, stage, n),
      b: riskAversion(study, b),
    }),
    rule,
  );

const chosenLists = defineStep('chosen lists', (inputs: { sources: TopLists[]; choice: Uint8Array }) =>
  chooseLists(inputs.sources, inputs.choice),
);

export const switching: PolicyKind<Switch> = {
  label: (_, { rule, b }) => `Opt-${rule}${ending(b)}`,
  lists: (study, stage, policy, n) =>
    chosenLists({
      sources: all(optLists(study, stage, policy.b, n)),
      choice: popularTakers(study, stage, policy, n),
    }),
};

const better = defineStep(
  'better score',
  ({ both: [first, second], measures }: { both: Float64Array[][]; measures: Measure[] }) =>
    measures.map((measure, k) => {
      const best = directionOf(measure) > 0 ? Math.max : Math.min;
      return first[k].map((score, user) => best(score, second[k][user]));
    }),
);

export const golden: UpperBoundKind<Golden> = {
  label: (_, { b }) => `Opt-Golden${ending(b)}`,
  scores: (study, stage, { b }, n, measures) =>
    better({
      both: all(optLists(study, stage, b, n).map((each) => scores(study, stage, each, measures))),
      measures,
    }),
};
