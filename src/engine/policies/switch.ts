import { chooseLists, type TopLists } from '../../core/policies/topLists';
import { ruleNames, sides, type RuleName } from '../../core/portfolio/switch';
import { all, defineStep, job, partOf } from '../runtime/task';
import { labelOf } from '../study';
import { switchPortfolios } from '../tasks/portfolios';
import type { PolicyKind } from './policyKind';
import {
  followsB,
  labelEnding,
  rerankedLists,
  rerankPolicy,
  riskAversion,
  weighedStudy,
  weighingsAround,
  type Weighing,
} from './rerank';

/** For each user, the Opt list that a rule chooses. */
export interface Switch extends Weighing {
  kind: 'switch';
  rule: RuleName;
}

export const switchPolicy = (rule: RuleName, weighing: Weighing): Switch => ({
  kind: 'switch',
  rule,
  ...weighing,
});

export const chosenLists = defineStep('chosen lists', (inputs: { sources: TopLists[]; choice: Uint8Array }) =>
  chooseLists(inputs.sources, inputs.choice),
);

export const switching: PolicyKind<Switch> = {
  label: (study, policy) =>
    `Opt-${policy.rule}${policy.on ? ` on ${labelOf(study, policy.on)}` : ''}${labelEnding(policy)}`,
  lists(base, stage, { rule, b, on }, n) {
    const study = weighedStudy(base, { on });
    const choices = job('choices', 'Choosing between the lists', {
      portfolios: switchPortfolios(study, stage, n),
      b: riskAversion(study, { b }),
    });
    const sources = all(
      sides.map((side) => rerankedLists(study, stage, rerankPolicy('Opt', side, { b }), n)),
    );
    return chosenLists({ sources, choice: partOf(choices, rule) });
  },
  followsB,
  challengers: (_, leader) =>
    ruleNames.flatMap((rule) => weighingsAround(leader).map((weighing) => switchPolicy(rule, weighing))),
};
