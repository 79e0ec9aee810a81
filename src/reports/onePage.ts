import { extent } from 'd3';
import { observations } from '../core/data/dataset';
import { timesOf } from '../core/data/events';
import { lacking } from '../core/measures/gains';
import { modelOf } from '../core/models/builtIn';
import type { OnePage } from '../core/onePage';
import { formatDay } from './caption';
import { followsB } from '../engine/policies/policy';
import type { Engine } from '../engine/runtime/engine';
import { gather } from '../engine/runtime/task';
import { isBuiltIn, isPairs, isTimeline, labelOf, likedThreshold, type Study } from '../engine/study';
import { leaks } from '../engine/tasks/leaks';
import type { Finding } from '../engine/tasks/modelTable';
import { countsRepeats, goalsOf } from '../engine/timeline';
import { engineVersion } from '../engine/version';
import { counted } from '../io/write/numbers';
import { rowNoun } from './wording';
import { adviceSection, describeTimeline, futureOf } from './advice';
import { describeLeaks } from './remarks';
import { gainsSection, thresholdQuestion } from './whoGains';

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

function describeLists(study: Study, { baseline, choice: { personal } }: Finding): string {
  const lower = (text: string) => text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  const models = [...(personal.kind === 'plain' ? [personal.model] : []), baseline].filter(isBuiltIn);
  return [
    ...(personal.kind === 'blend'
      ? [
          `Blend mixes the best items of several personal models${followsB(personal) ? ' (b is its aversion to risk)' : ''}.`,
        ]
      : []),
    ...models.map((id) => `${labelOf(study, id)}: ${lower(modelOf(id).description)}`),
    `Models${study.settings.tune ? ' were tuned and' : ' were'} chosen on validation data: a part of the training data, apart from the test.`,
  ].join(' ');
}

const limits = (study: Study) => [
  'This replays the past. It shows which list better foresees what users did anyway, under whatever they were shown at the time, and not what a list would cause them to do: a gain here is no forecast of sales. ' +
    `The intervals allow for the luck of which users were scored, not for another season or catalogue.${isTimeline(study) ? ' The lists were made once, where a live system would refresh them.' : ''} Confirm with a live A/B test.`,
];

/** Works out the report, and waits for the timeline's figure where there is one. */
export async function onePage(study: Study, engine: Pick<Engine, 'get'>): Promise<OnePage> {
  const numbers = await engine.get(
    gather({
      advice: adviceSection.numbers(study, { b: null }),
      gains: gainsSection.numbers(study, { b: null }),
      leaks: leaks(study),
    }),
  );
  const timeline = await futureOf(study, engine);
  const advice = adviceSection.write(study, numbers.advice);
  const gains = gainsSection.write(study, numbers.gains);
  const { found } = advice;
  const omitted = gains.rows.length - gains.brief.length;
  const note = `${gains.note}${omitted ? ` Left out: ${counted(omitted, 'smaller group')}.` : ''}`;
  return {
    title: `${study.dataset.name}: should each user get their own list, or the popular one?`,
    verdict: found.verdict,
    headline: advice.heading,
    parts: [
      {
        paragraphs: [
          ...describeLeaks(study, numbers.leaks),
          ...(timeline ? [describeTimeline(study, timeline)] : []),
          ...advice.evidence,
        ],
      },
      { heading: 'What to serve', paragraphs: [advice.serve] },
      ...(lacking(found)
        ? []
        : [
            { heading: gains.heading, paragraphs: [gains.groups], figure: { rows: gains.brief, note } },
            { heading: thresholdQuestion, paragraphs: [gains.threshold] },
          ]),
      {
        heading: 'The data, and how it was judged',
        paragraphs: [
          `${describeData(study)} ${advice.protocol} ${describeHit(study)} ${describeLists(study, found)}`,
        ],
        small: true,
      },
      { heading: 'What this cannot tell you', paragraphs: limits(study), small: true },
    ],
    footer: `Made with Tangency ${engineVersion}, seed ${study.settings.seed}.`,
  };
}
