import { lacking, leastEvidence } from '../core/measures/gains';
import type { Difference } from '../core/measures/statistics';
import { counted, formatChange, formatCount, formatGain, formatGains, formatInterval } from '../core/numbers';
import { popularStop } from '../core/plan/mixes';
import { cutOf } from '../engine/data/timeline';
import { isPersonal, labelOf } from '../engine/models/listIds';
import type { Finding } from '../engine/plan/finding';
import { policyLabel } from '../engine/scores/policy';
import type { ListId } from '../engine/settings/settingsSchema';
import { isPairs, type Study } from '../engine/study';
import { formatDay, rowNoun } from './wording';

/** What is held out, in the plural. */
export const hidden = ({ dataset }: Study) => (dataset.events ? 'events' : `${rowNoun(dataset)}s`);

/** What there is too little of for a verdict, if anything. */
export function shortfall(found: Finding): string | undefined {
  const { scored, withHistory, differing } = found;
  const part = lacking(found);
  if (!part) return undefined;
  if (!scored.users.length)
    return 'No user has a liked item in the test data. Lower the liked threshold in Settings, or choose another split.';
  const users = counted(scored.users.length, 'user');
  if (part === 'differing')
    return `The personalized and the popular list scored differently for ${differing || 'none'} of the ${users} scored, and a verdict needs ${leastEvidence.differing}.`;
  const had =
    withHistory === scored.users.length
      ? ''
      : `, ${withHistory || 'none'} of them with a history to personalize from`;
  return `${users} could be scored${had}. A verdict needs ${leastEvidence.withHistory} with a history.`;
}

/** The answer to a second question, as the end of a sentence. */
export function briefAnswer(study: Study, found: Finding): string {
  const { verdict, difference, baseline, withHistory } = found;
  const answer = { personalize: 'it pays', popular: 'it does not pay', unclear: 'there is no clear gain' }[
    verdict
  ];
  return lacking(found)
    ? `this data cannot tell. ${shortfall(found)}`
    : `${answer}: ${withInterval(difference)} against ${labelOf(study, baseline)}, with ${counted(withHistory, 'returning user')} to judge by.`;
}

/** How the lists were judged. */
export function describeJudging(study: Study, { scored }: Finding): string {
  const { split, fold, given, until } = study.settings;
  const fresh = scored.cold ? ` (${formatCount(scored.cold)} of them new)` : '';
  const users = `${counted(scored.users.length, 'user')}${fresh}`;
  if (split === 'time')
    return `Judged on the future: the models learned from what happened before ${formatDay(cutOf(study))}, and were scored on what ${users} did ${until ? `until ${formatDay(until)}` : 'afterwards'}.`;
  const part = {
    random: `a random fifth of the ${hidden(study)}`,
    latest: `the latest fifth of each user’s ${hidden(study)}`,
    given: `all but ${given} of each user’s ${hidden(study)}`,
    fold: fold === 'test' ? 'the test file' : `the test part of fold ${fold}`,
  }[split];
  const future =
    split === 'random'
      ? ' That tends to flatter personalizing, as the models may learn from later events.'
      : '';
  return `Judged on ${part}, hidden from the models, for ${users}.${future}`;
}

export const describeScore = (study: Study, { measure }: Finding) =>
  isPairs(study)
    ? `The score (${measure}) is the share of a user’s hidden preferences that a ranking gets right.`
    : `The score (${measure}) counts a list’s hits, and those near the top for more.`;

/** A change as a share of the baseline's score, unless that is too near 0. */
export const amountOf = ({ change, interval, relative }: Difference) =>
  relative
    ? { gain: formatGain(relative.gain), range: formatGains(relative.interval) }
    : { gain: formatChange(change, 0), range: formatInterval(interval, 0) };

export function withInterval(difference: Difference): string {
  const { gain, range } = amountOf(difference);
  return `${gain} (95 % interval ${range})`;
}

/** A baseline by what it is, and then by its name. */
export const describeBaseline = (study: Study, id: ListId): string =>
  isPersonal(id) ? `the “${labelOf(study, id)}” list` : `the popular list (${labelOf(study, id)})`;

const gainJson = ({ relative }: Difference) => ({
  gain: relative?.gain ?? null,
  interval: relative?.interval ?? null,
});

/** In JSON, b is null at the stop "Popular". */
export const bJson = (b: number): number | null => (b === popularStop ? null : b);

export const findingJson = (study: Study, found: Finding) => ({
  verdict: found.verdict,
  baseline: labelOf(study, found.baseline),
  policy: policyLabel(study, found.judged),
  measure: found.measure,
  ...gainJson(found.difference),
  personal: found.personal ? gainJson(found.personal) : null,
  lacking: shortfall(found),
});
