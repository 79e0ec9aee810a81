import { format } from 'd3';
import { formatShare } from '../core/numbers';
import { forecastOf } from '../core/plan/forecast';
import { formatB, placesAt } from '../core/plan/mixes';
import { labelOf, listOn } from '../engine/models/listIds';
import { servesPopular, type Plan } from '../engine/plan/plan';
import { followsPaper, type Study } from '../engine/study';
import type { MixView } from '../figures/plane/mixView';
import { describeSplit, type SideNames } from './wording';

/** What a user gets, by the count of their places. */
export const placesHeadline = (own: number, all: number): string =>
  !own ? 'Serve the popular list' : own === all ? `Personalize all ${own}` : `Personalize ${own} of ${all}`;

function oneIn(chance: number): string {
  if (chance < 0.005) return 'under 1 in 200';
  return chance > 0.4 ? formatShare(chance) : `1 in ${format(chance > 0.1 ? '.1r' : '.2r')(1 / chance)}`;
}

/** Why a plan that the user did not set serves the popular list to everyone. */
export const whyPopular = ({ by }: Plan): string =>
  by === 'user'
    ? 'At this end of the slider, everyone gets the popular list.'
    : `Over all users, personalizing ${by === 'veto' ? 'did not reliably pay in the test' : 'brought no reliable gain on validation data'}, so everyone gets the popular list.`;

/** What to expect of a user's served list or, where that is the popular one, why it is. */
export function describeMix({ mix, frontiers, calibration }: MixView, plan: Plan): string {
  const { own, expected, fewer } = forecastOf(placesAt(mix, plan.b), calibration);
  if (own)
    return `Expect ${format('.2r')(expected)} more hits than with the popular list. The chance of fewer is ${oneIn(fewer)}.`;
  if (!frontiers)
    return 'There is nothing personal to go on for this user, such as a liked item in the training data.';
  if (!mix.handovers.length) return 'This user’s likeliest hits are the popular ones, at every b.';
  return servesPopular(plan) ? whyPopular(plan) : 'At this b, no item of this user’s own is worth its risk.';
}

/** The lists, the split and the b that a result rests on. */
export function describeBasis(study: Study, { baseline, b, by }: Plan): string {
  const model = listOn(study, 'personalized');
  const lists = `${model === 'blend' ? 'Against' : `${labelOf(study, model)} against`} ${baseline === 'average' ? 'the average user’s list' : labelOf(study, baseline)}`;
  const chosen = by === 'validation' && !followsPaper(study) ? ', chosen on validation data' : '';
  return `${lists} · ${describeSplit(study)} · b = ${formatB(b)}${chosen}`;
}

/** Who had more hits, by name. Among comparisons, it is who ordered more of them rightly. */
export const outcomeNames = ({ personalized, popular }: SideNames): string[] => [
  `${personalized} won`,
  'Equal',
  `${popular} won`,
  'Both missed',
  'Not scored',
];
