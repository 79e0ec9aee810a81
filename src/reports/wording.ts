import { utcFormat } from 'd3';
import type { Dataset } from '../core/data/dataset';
import type { Units } from '../core/estimators/estimator';
import { formatPair } from '../core/numbers';
import type { UserCase } from '../core/policies/userCase';
import { risk } from '../core/portfolio/moments';
import { sides, type Case, type Side } from '../core/portfolio/switch';
import { cutOf } from '../engine/data/timeline';
import { isPersonal, labelOf, listOn } from '../engine/models/listIds';
import type { Study } from '../engine/study';

export type SideNames = Record<Side, string>;

/** Against another personal model, neither list is the popular one, and each goes by its model's name. */
export function sideNames(study: Study): SideNames {
  const [model, baseline] = sides.map((side) => listOn(study, side));
  if (!isPersonal(baseline)) return { personalized: 'Personalized', popular: 'Popular' };
  return {
    personalized: labelOf(study, model),
    popular: labelOf(study, baseline) + (model === baseline ? ' again' : ''),
  };
}

/** "the personalized list", or "the EASE list". */
export const listName = (names: SideNames, side: Side): string =>
  `the ${names.popular === 'Popular' ? side : names[side]} list`;

export function caseName(names: SideNames, kind: Case): string {
  if (kind === 'tie') return 'Tie';
  const [side, relation] = kind.split('-');
  return `${names[side as Side]} ${relation}`;
}

export const verdictTitle = (names: SideNames, choice: Side): string =>
  choice === 'personalized' && names.popular === 'Popular'
    ? 'Personalize'
    : `Serve ${listName(names, choice)}`;

/** The case in a sentence, with its numbers in the units of the axes. */
export function caseSentence(found: UserCase, names: SideNames, { offset, factor }: Units): string {
  const leader = found.case.startsWith('popular') ? 'popular' : 'personalized';
  const [first, second] = [found[leader], found[leader === 'popular' ? 'personalized' : 'popular']];
  const rewards = formatPair(offset + factor * first.mean, offset + factor * second.mean).join(' against ');
  const risks = formatPair(factor * risk(first), factor * risk(second)).join(' against ');
  const subject = listName(names, leader).replace('the', 'The');
  const sentence =
    found.case === 'tie'
      ? `Neither list leads: reward ${rewards}, risk ${risks}.`
      : found.case.endsWith('dominates')
        ? `${subject} offers more reward (${rewards}) at less risk (${risks}).`
        : `${subject} offers more reward (${rewards}), but at more risk (${risks}).`;
  return found.sameItems
    ? `${sentence} Both lists hold the same items; only the order can differ.`
    : sentence;
}

export const describeUser = ({ attributes }: Dataset, user: number): string =>
  attributes
    .filter(({ values }) => values[user])
    .map(({ name, values }) =>
      /^[\d.]+$/.test(values[user]) ? `${name.toLowerCase()} ${values[user]}` : values[user],
    )
    .join(', ');

/** What a dataset's rows are called. */
export const rowNoun = ({ scale }: Dataset): string =>
  ({ ratings: 'rating', counts: 'played item', likes: 'like', pairs: 'comparison' })[scale.feedback];

/** What a user's history is counted in. */
export const historyNoun = (dataset: Dataset): string =>
  ['ratings', 'pairs'].includes(dataset.scale.feedback) ? rowNoun(dataset) : 'item';

export function describeSplit(study: Study): string {
  const { split, given, fold } = study.settings;
  return {
    time: `timeline cut on ${formatDay(cutOf(study))}`,
    random: 'random 4:1 split',
    latest: 'each user’s latest fifth held out',
    given: `Given-${given}`,
    fold: fold === 'test' ? 'the given test file' : `fold ${fold}`,
  }[split];
}

export const formatDay = (seconds: number): string => utcFormat('%-d %b %Y')(new Date(1000 * seconds));
