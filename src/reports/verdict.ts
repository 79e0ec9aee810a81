import type { Units } from '../core/estimators/estimator';
import { estimators } from '../core/estimators/estimators';
import type { UserCase } from '../core/policies/userCase';
import { rules, sides, type RuleName, type Side } from '../core/portfolio/switch';
import { describeSplit } from './caption';
import { labelOf, listOn, type Study } from '../engine/study';
import { caseSentence, listName, type SideNames } from './wording';
import { formatPair } from '../io/write/numbers';

const ruleWords: Record<RuleName, string> = {
  Mean: 'reward alone',
  Var: 'risk alone',
  Lin: 'reward less risk',
  Quad: 'reward less risk squared',
  Dom: 'dominance',
};

/** A rule in words, with the paper's name for it. */
export const ruleTitle = (name: RuleName): string => `${ruleWords[name]} (${name})`;

/** Zhang et al.'s five rules are set side by side wherever the default estimator is not in use. */
export const comparesRules = ({ settings }: Study): boolean => settings.estimator !== 'light';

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

/** How many users in ten a chance stands for, from the side of the chosen list. */
export const inTen = (chance: number, chosen: Side): number =>
  Math.round(10 * (chosen === 'personalized' ? chance : 1 - chance));

export function describeInTen(count: number): string {
  return count === 10 ? 'nearly all' : count === 0 ? 'hardly any' : `${count} in 10`;
}

export const chanceSentence = (chance: number, chosen: Side): string =>
  `For ${describeInTen(inTen(chance, chosen))} users like this one, the chosen list had more hits, ties aside.`;

export const fallbackSentence = (study: Study): string =>
  `${labelOf(study, listOn(study, 'personalized'))} has nothing to go on for this user, such as a liked item in the training data, so both lists are the popular one.`;

/** The lists, the split and the b that a result rests on. */
export function describeBasis(study: Study, b: number, defaultB: number): string {
  const [model, baseline] = sides.map((side) => labelOf(study, listOn(study, side)));
  const free = b === defaultB && study.settings.tune && estimators[study.settings.estimator].b?.validated;
  return `${model} against ${baseline} · ${describeSplit(study)} · b = ${b}${free ? ', chosen on validation data' : ''}`;
}
