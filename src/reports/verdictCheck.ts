import { leastForecasts } from '../core/learned/chance';
import { sides } from '../core/portfolio/switch';
import { describeSplit } from './caption';
import { labelOf, listOn, type Study } from '../engine/study';
import { verdictCheck, type VerdictCheck } from '../engine/tasks/verdictCheck';
import { counted, formatChange, formatInterval, formatShare } from '../io/write/numbers';
import type { Section } from './section';

function describePicks(study: Study, { b, measure, plain, plainMean, difference, shares }: VerdictCheck) {
  const [model, baseline] = sides.map((side) => labelOf(study, listOn(study, side)));
  const { change, interval } = difference;
  return (
    `Between ${model} and ${baseline}, at b = ${b}, the verdict is ${model} for ${formatShare(shares.personalized)} of the users who have a list of their own. ` +
    `On the test data (${describeSplit(study)}) the ${measure} of the lists that it picks, reranked by their weights, is ${formatChange(change, plainMean)} against plain ${labelOf(study, plain)}, the better of the two (95 % interval ${formatInterval(interval, plainMean)}). The reranking counts in that as well as the choice.`
  );
}

function describeChances({ chance }: VerdictCheck): string[] {
  if (!chance) return [];
  if (chance.users < leastForecasts)
    return ['Too few users had more hits from one list than from the other to check the chances.'];
  const order =
    chance.auc === undefined
      ? ''
      : ` Their AUC, where 0.5 is a coin and 1 is perfect, is ${chance.auc.toFixed(2)}.`;
  return [
    `One list had more hits than the other for ${counted(chance.users, 'user')}. In fifths of them, the chance that it would be the personalized one is on average within ${chance.gap.toFixed(2)} of what happened.${order}`,
  ];
}

/** Explore's verdicts and chances, against what happened in the test data. */
export const verdictSection: Section<VerdictCheck> = {
  numbers: (study, { b }) => verdictCheck(study, b),
  write(study, check) {
    const { b, plain, plainMean, difference, shares, chance } = check;
    const relative = (change: number) => change / (plainMean || 1);
    return {
      heading: 'Does the verdict come true?',
      paragraphs: [describePicks(study, check), ...describeChances(check)],
      tables: [],
      json: {
        verdicts: {
          b,
          against: labelOf(study, plain),
          gain: relative(difference.change),
          interval: difference.interval.map(relative),
          ...shares,
          chance: chance ?? null,
        },
      },
    };
  },
};
