import { sort, sum } from 'd3';
import { lacking } from '../core/measures/gains';
import { differences, sideOfZero, tally } from '../core/measures/statistics';
import { counted, formatCount, formatFineShare, formatShare } from '../core/numbers';
import { bGrid, type PointAlongB } from '../core/plan/alongB';
import { formatB, mixOf, ownCount, placesAt, popularStop } from '../core/plan/mixes';
import { hasTimes, isTimeline } from '../engine/data/timeline';
import { isPersonal, labelOf, listOn } from '../engine/models/listIds';
import { finding, hasFuture, timelineFinding, type Finding } from '../engine/plan/finding';
import { testAlongB } from '../engine/plan/mixes';
import { plan, servesPopular, type Plan } from '../engine/plan/plan';
import { plane, usualB, type Plane } from '../engine/plan/plane';
import { worth, type Worth } from '../engine/plan/worth';
import { gather, unlessRefused } from '../engine/runtime/task';
import { leaks, type Leak } from '../engine/scores/leaks';
import { followsPaper, isPairs, type Study } from '../engine/study';
import { MixPlot } from '../figures/plane/MixPlot';
import { mixDomain, mixNumbers, mixViewOf } from '../figures/plane/mixView';
import { CautionFrontier } from '../figures/report/CautionFrontier';
import {
  amountOf,
  bJson,
  briefAnswer,
  describeBaseline,
  findingJson,
  hidden,
  shortfall,
  withInterval,
} from './finding';
import { placesHeadline } from './plan';
import { describeLeaks } from './remarks';
import { advises, text, type Block, type Section, type SectionReport } from './section';
import { formatDay } from './wording';

function headline(study: Study, found: Finding): string {
  const { verdict, difference, baseline } = found;
  if (lacking(found)) return 'This data cannot tell whether personalizing pays';
  const fills = hasTimes(study.dataset) && !['time', 'latest'].includes(study.settings.split);
  const task = fills ? ` at filling in hidden ${hidden(study)}` : '';
  const { gain, range } = amountOf(difference);
  const rival = isPersonal(baseline) ? labelOf(study, baseline) : 'the popular list';
  if (verdict === 'unclear' && sideOfZero(difference.interval) > 0)
    return `No clear gain from personalizing${task}: ${found.b === popularStop ? 'it led in the test, but not before' : 'one list for everyone may do as well'}`;
  return {
    personalize: `Personalizing pays${task}: ${gain} over ${rival}`,
    popular: `Personalizing does not pay${task}: ${gain} against ${rival}`,
    unclear: `No clear gain from personalizing${task}: ${range}`,
  }[verdict];
}

function describeGain(study: Study, { difference, personal, baseline, judged }: Finding): string {
  const model = listOn(study, 'personalized');
  const lists = `${judged.kind === 'auto' ? 'Personalized' : 'Fully personal'} lists${model === 'blend' ? '' : ` from ${labelOf(study, model)}`}`;
  const average =
    personal && baseline !== 'average'
      ? ` Against the average user’s list, which knows the trends and nobody’s taste, they scored ${withInterval(personal)}.`
      : '';
  return `${lists} scored ${withInterval(difference)} against ${describeBaseline(study, baseline)}.${average}`;
}

function describeHits(study: Study, { difference }: Finding, { hits: [own, popular] }: Worth): string {
  if (isPairs(study))
    return `They did better for ${counted(difference.wins, 'user')}, and worse for ${formatCount(difference.losses)}.`;
  const { wins, losses } = tally(differences(own, popular));
  const act = study.dataset.scale.feedback === 'ratings' ? 'like' : 'choose';
  return (
    `A hit is a listed item that the user turned out to ${act}. In lists of ${study.settings.n} they had ${counted(sum(own), 'hit')}, ` +
    `for the popular list’s ${formatCount(sum(popular))}: more for ${counted(wins, 'user')}, and fewer for ${formatCount(losses)}.`
  );
}

type Sales = NonNullable<Worth['sales']>;

function salesJson({ byUser: [own, popular], difference: { interval, relative }, period }: Sales) {
  const [from, to] = period.map((time) => (time === undefined ? null : new Date(1000 * time).toISOString()));
  const extra = { extra: sum(own) - sum(popular), extraInterval: interval.map((end) => end * own.length) };
  return { personal: sum(own), popular: sum(popular), ...extra, ...relative, from, to };
}

function describeSales(study: Study, sales: Sales): string {
  const { personal, popular } = salesJson(sales);
  const [from, to] = sales.period;
  const period = from === undefined ? '' : `, from ${formatDay(from)} to ${formatDay(to)}`;
  const part = isTimeline(study) ? '' : ` in the hidden ${hidden(study)}`;
  return (
    `The hits were sales of ${formatCount(personal)} against ${formatCount(popular)} in the file’s currency${part}${period}: ${withInterval(sales.difference)}. ` +
    'These are sales that the lists foresaw, not sales that they would cause.'
  );
}

/** Personalizing for a random share of the users spares losers as fast as it gives up hits. Caution must spare them this many times as fast. */
const leastBargain = 1.5;
/** Nor is it a bargain to give up more of the extra hits than this. */
const mostGivenUp = 1 / 3;

/** What the lists at one b give up and spare, against the boldest. */
export function describeCaution(boldest: PointAlongB, point: PointAlongB): string {
  const losers = `takes the users who lose from ${formatFineShare(boldest.losers)} to ${formatFineShare(point.losers)}`;
  // A share of what may be only noise would mean nothing.
  if (boldest.extraHits <= 1.96 * boldest.standardError)
    return `Fully personal lists bring no clear extra hits here, so caution has none to give up${point.losers < boldest.losers ? `: b = ${point.b} ${losers}` : ''}.`;
  if (!boldest.losers)
    return 'Nobody has fewer hits with a fully personal list, so caution has nothing to buy here.';
  const [kept, left] = [point.extraHits / boldest.extraHits, point.losers / boldest.losers];
  if (kept === 1 && left === 1)
    return `These lists are as good as fully personal: ${formatFineShare(point.losers)} of the users with a history lose by them.`;
  const figures = `keeps ${kept < 1 ? `${formatShare(Math.max(0, kept))} of` : 'all'} the extra hits of fully personal lists, and ${losers}`;
  return 1 - kept <= mostGivenUp && 1 - left > leastBargain * (1 - kept)
    ? `Caution (b = ${point.b}) ${figures}.`
    : `Caution is no bargain here: b = ${point.b} ${figures}.`;
}

interface Numbers {
  found: Finding;
  plan: Plan;
  worth: Worth;
  leaks: Leak[][];
  /** The paper's method has neither. */
  pointAt: ((b: number) => PointAlongB) | undefined;
  plane: Plane | undefined;
}

export interface AdviceReport extends SectionReport, Pick<Numbers, 'plan' | 'pointAt'> {}

/** The frontier's marks for a plan. */
export const frontierOf = (pointAt: (b: number) => PointAlongB, { b, proposedB }: Plan) => ({
  points: sort(new Set([...bGrid, b])).map(pointAt),
  chosen: pointAt(b),
  proposed: proposedB === b || proposedB === popularStop ? undefined : pointAt(proposedB),
});

function cautionBlocks(study: Study, { found, plan, pointAt, plane }: Numbers): Block[] {
  if (!pointAt || !plane || !('mixes' in plane) || lacking(found)) return [];
  const frontier = frontierOf(pointAt, plan);
  const shownB = found.b === popularStop ? usualB : found.b;
  const view = mixViewOf(mixOf(plane.mixes, plane.examples[0]), plane.calibration, study.dataset.titles);
  return [
    text(describeCaution(frontier.points[0], pointAt(shownB))),
    {
      kind: 'figure',
      id: 'frontier',
      title: 'What caution buys',
      caption:
        'All users with a history, on the test data. The more cautious, the more places stay with the popular list.',
      draw: (frame) => <CautionFrontier frame={frame} {...frontier} />,
      data: () => ({
        columns: [
          'b',
          'Extra hits per user',
          'Share with fewer hits',
          'Share with more',
          'Own items per user',
        ],
        rows: frontier.points.map(({ b, extraHits, losers, winners, ownItems }) => [
          formatB(b),
          extraHits,
          losers,
          winners,
          ownItems,
        ]),
      }),
    },
    {
      kind: 'figure',
      id: 'example',
      title: 'One user',
      onlyInFile: true,
      caption: `One user, beforehand. ${placesHeadline(ownCount(placesAt(view.mix, plan.b)), study.settings.n)}: each mark is an item, and the filled ones are served.`,
      draw: (frame) => (
        <MixPlot frame={frame} view={view} domain={mixDomain(view)} b={plan.b} titled={false} />
      ),
      data: () => mixNumbers(view, plan.b),
    },
  ];
}

/** Whether personalizing pays, and what caution buys. */
export const adviceSection: Section<Numbers, AdviceReport> = {
  id: 'advice',
  title: 'The answer',
  level: 'answer',
  applies: advises,
  numbers: (study, choice) =>
    gather({
      found: finding(study, choice),
      plan: plan(study, choice),
      worth: worth(study, choice),
      leaks: leaks(study),
      pointAt: followsPaper(study) ? undefined : testAlongB(study),
      plane: followsPaper(study) ? undefined : plane(study),
    }),
  write(study, numbers) {
    const { found, plan, pointAt } = numbers;
    const { sales } = numbers.worth;
    const lack = shortfall(found);
    const evidence = lack
      ? [lack]
      : [
          describeGain(study, found),
          describeHits(study, found, numbers.worth),
          ...(sales ? [describeSales(study, sales)] : []),
        ];
    return {
      heading: headline(study, found),
      verdict: found.verdict,
      plan,
      pointAt,
      blocks: [
        ...[...describeLeaks(study, numbers.leaks), ...evidence].map((words) => text(words)),
        ...cautionBlocks(study, numbers),
      ],
      json: {
        advice: {
          ...findingJson(study, found),
          b: bJson(plan.b),
          proposedB: bJson(plan.proposedB),
          serves: servesPopular(plan) ? 'popular' : 'personal',
        },
        sales: sales && salesJson(sales),
        alongB: pointAt && frontierOf(pointAt, plan).points.map((point) => ({ ...point, b: bJson(point.b) })),
      },
    };
  },
};

/** The same question asked of the future, to stand beside an answer from a random split. */
export const futureSection: Section<Finding | undefined> = {
  id: 'future',
  title: '',
  level: 'answer',
  applies: (study) => advises(study) && hasFuture(study),
  numbers: (study, choice) => unlessRefused(timelineFinding(study, choice)),
  write(study, found) {
    if (!found) return { blocks: [] };
    return {
      blocks: [text(`Judged on the future instead, ${briefAnswer(study, found)}`)],
      json: { timeline: findingJson(study, found) },
    };
  },
};
