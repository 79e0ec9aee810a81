import type { Units } from '../core/estimators/estimator';
import { formatPair, formatShare } from '../core/numbers';
import type { UserCase, UserPortfolios } from '../core/policies/userCase';
import { rules, sides, type RuleName, type Side } from '../core/portfolio/switch';
import { labelOf, listOn } from '../engine/models/listIds';
import { servesPopular, type Plan } from '../engine/plan/plan';
import type { Study } from '../engine/study';
import { caseSentence, listName, sideNames, type SideNames } from './wording';

const ruleWords: Record<RuleName, string> = {
  Mean: 'reward alone',
  Var: 'risk alone',
  Lin: 'reward less risk',
  Quad: 'reward less risk squared',
  Dom: 'dominance',
};

/** A rule in words, with the paper's name for it. */
export const ruleTitle = (name: RuleName): string => `${ruleWords[name]} (${name})`;

/** The case in words and, where a rule sets more reward against more risk, which way that came out. */
export function verdictSentence(found: UserCase, rule: RuleName, names: SideNames, units: Units): string {
  const sentence = caseSentence(found, names, units);
  if (!found.case.endsWith('riskier') || (rule !== 'Quad' && rule !== 'Lin')) return sentence;
  return `${sentence} At this b that is ${found.case.startsWith(found.choices[rule]) ? '' : 'not '}worth it.`;
}

/** What a rule compared, to follow its title. The chosen list comes first. */
export function ruleComparison(found: UserCase, name: RuleName, b: number, names: SideNames, units: Units) {
  const { summary, criterion } = rules[name];
  if (!criterion) return `, which ${summary}.`;
  const chosen = found.choices[name];
  const [first, second] = (chosen === 'popular' ? sides.toReversed() : sides).map(
    (side) => (name === 'Var' ? 0 : units.offset) + units.factor * criterion.value(found[side], b),
  );
  const [own, other] = formatPair(first, second);
  return `: ${criterion.formula} is ${own} for ${listName(names, chosen)}, against ${other}.`;
}

export const fallbackSentence = (study: Study): string =>
  `${labelOf(study, listOn(study, 'personalized'))} has nothing to go on for this user, such as a liked item in the training data, so both lists are the popular one.`;

/** The list that a user gets: the rule's choice, unless the plan serves the popular list to everyone. */
export const servedSide = ({ choices }: UserCase, plan: Plan): Side =>
  servesPopular(plan) ? 'popular' : choices[plan.rule];

export const describeRepairs = (study: Study, userPortfolios: UserPortfolios): string[] =>
  sides
    .filter((side) => userPortfolios[side].shrinkage > 0)
    .map(
      (side) =>
        `The correlations in ${listName(sideNames(study), side)} left no stable optimum, and were shrunk toward 0 by ${formatShare(userPortfolios[side].shrinkage)}.`,
    );
