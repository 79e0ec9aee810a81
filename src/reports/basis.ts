import { extent } from 'd3';
import { observations } from '../core/data/dataset';
import { timesOf } from '../core/data/events';
import { counted } from '../core/numbers';
import { countsRepeats, goalsOf, isTimeline, likedThreshold } from '../engine/data/timeline';
import { aboutList, isImport, labelOf, listOn } from '../engine/models/listIds';
import { finding, type Finding } from '../engine/plan/finding';
import { plan, type Plan } from '../engine/plan/plan';
import { gather } from '../engine/runtime/task';
import { isPairs, type Study } from '../engine/study';
import { engineVersion } from '../engine/version';
import { describeJudging, describeScore } from './finding';
import { describeBasis } from './plan';
import { advises, text, type Section } from './section';
import { formatDay, rowNoun } from './wording';

function describeData({ dataset }: Study): string {
  const { name, synthetic, events, userIds, itemIds } = dataset;
  const rows = events
    ? counted(events.value.length, 'event')
    : counted(observations(dataset).item.length, rowNoun(dataset));
  const [first, last] = extent(timesOf(dataset) ?? []);
  const span = first === undefined ? '' : `, from ${formatDay(first)} to ${formatDay(last)}`;
  return `${name}${synthetic ? ' (synthetic)' : ''} has ${rows} of ${counted(userIds.length, 'user')} and ${counted(itemIds.length, 'item')}${span}.`;
}

function describeHit(study: Study): string {
  if (isPairs(study)) return '';
  const goals = goalsOf(study);
  const act = goals.length
    ? `for which the user has a hidden event of the kind “${goals.join('” or “')}”`
    : study.dataset.scale.feedback === 'ratings'
      ? `that the user rated ${likedThreshold(study)} or more in the hidden data`
      : 'that the user took in the hidden data';
  const repeats = countsRepeats(study) ? 'Repeats count.' : 'What they already had does not count.';
  return `Here a hit is an item ${act}. ${repeats}`;
}

function describeLists(study: Study, { baseline }: Finding): string {
  const lower = (words: string) => words.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  const about = [listOn(study, 'personalized'), baseline].flatMap((id, k) =>
    isImport(id) ? [] : `${k ? labelOf(study, id) : 'Personal items'}: ${lower(aboutList(id).description)}`,
  );
  return [
    ...about,
    'All choices were made on validation data: a part of the training data, apart from the test.',
  ].join(' ');
}

const limits = (study: Study) =>
  'This replays the past. It shows which list better foresees what users did anyway, under whatever they were shown at the time, and not what a list would cause them to do: a gain here is no forecast of sales. ' +
  `The intervals allow for the luck of which users were scored, not for another season or catalogue.${isTimeline(study) ? ' The lists were made once, where a live system would refresh them.' : ''} Confirm with a live A/B test.`;

export const basisSection: Section<{ found: Finding; plan: Plan }> = {
  id: 'basis',
  title: 'How it was judged, and what this cannot tell you',
  level: 'answer',
  applies: advises,
  numbers: (study, choice) => gather({ found: finding(study, choice), plan: plan(study, choice) }),
  write: (study, { found, plan }) => ({
    blocks: [
      [
        describeData(study),
        describeJudging(study, found),
        describeScore(study, found),
        describeHit(study),
        describeLists(study, found),
      ]
        .filter(Boolean)
        .join(' '),
      limits(study),
      `${describeBasis(study, plan)} · seed ${study.settings.seed} · Tangency ${engineVersion}`,
    ].map((words) => text(words, 'aside')),
  }),
};
