import { greatest, group, sort } from 'd3';
import { byHistory, historyLabels, historyStarts, type Segment } from '../core/data/segments';
import {
  lacking,
  leastEvidence,
  type Evidence,
  type SegmentGain,
  type Verdict,
} from '../core/measures/gains';
import { counted, formatCount, formatGain, formatGains, listed } from '../core/numbers';
import { finding, type Finding } from '../engine/plan/finding';
import { gather } from '../engine/runtime/task';
import { gainsBySegment } from '../engine/scores/modelTable';
import type { Study } from '../engine/study';
import type { FigureForm } from '../figures/figureSpec';
import { gainsHeight, WhoGains, type GainRow } from '../figures/report/WhoGains';
import { advises, text, type Block, type Section, type SectionReport } from './section';
import { historyNoun } from './wording';

const bandName = (study: Study, name: string) =>
  name === historyLabels[0]
    ? 'no history'
    : `${name} ${historyNoun(study.dataset)}${name === '1' ? '' : 's'}`;

/** What follows "users with". */
export const segmentName = (study: Study, { by, name }: Segment): string =>
  by !== byHistory
    ? `${by} “${name}”`
    : name === historyLabels[0]
      ? bandName(study, name)
      : `a history of ${bandName(study, name)}`;

const verdictWords: Record<Verdict, string> = {
  personalize: 'Personalize',
  popular: 'Popular',
  unclear: 'Unclear',
};

function rowFigures(each: Pick<SegmentGain, 'users' | 'gain' | 'interval' | 'verdict'> & Evidence) {
  const { users, gain, interval, verdict, withHistory } = each;
  const estimate = !lacking(each) && gain !== undefined && interval ? { gain, interval } : undefined;
  return {
    users: formatCount(users),
    verdict,
    amount: estimate ? formatGain(estimate.gain) : '',
    finding: !withHistory ? 'Same list' : lacking(each) ? 'Too few' : verdictWords[verdict],
    estimate,
  };
}

function gainRows(study: Study, found: Finding, segments: SegmentGain[]): GainRow[] {
  const all = { ...found, ...found.difference.relative, users: found.scored.users.length };
  return [
    { group: '', label: 'All users', ...rowFigures(all) },
    ...segments.map(({ by, name, ...rest }) => ({
      segment: { by, name },
      group: `By ${by}`,
      label: by === byHistory ? bandName(study, name) : name,
      ...rowFigures(rest),
    })),
  ];
}

const gainOf = ({ gain }: SegmentGain) => gain!;
const judged = (segments: SegmentGain[]) => segments.filter(({ interval }) => interval);

/** The lowest gain is noise as often as not, so only a segment that is behind beyond chance is named. One that clearly gains comes last. */
function worstServed(segments: SegmentGain[]): SegmentGain | undefined {
  const behind = judged(segments).filter(({ differs, verdict }) => verdict === 'popular' || differs < 0);
  return sort(behind, ({ verdict }) => Number(verdict === 'personalize'), gainOf)[0];
}

const mostRows = 20;

/** The segments that a page has room for: the bands of history, those that stand out, then the largest. */
function foremost(segments: SegmentGain[]): Set<SegmentGain> {
  const worst = worstServed(segments);
  const standing = (each: SegmentGain) =>
    (each.by === byHistory && each.users >= leastEvidence.withHistory) || each === worst
      ? 2
      : Number(each.differs !== 0 || each.verdict === 'popular');
  // Each segment's rank by size among those of its kind, so that every kind gets its turn.
  const largest = new Map(
    [
      ...group(
        segments.filter(({ withHistory }) => withHistory >= leastEvidence.withHistory),
        ({ by }) => by,
      ).values(),
    ].flatMap((values) => sort(values, ({ users }) => -users).map((each, rank) => [each, rank] as const)),
  );
  const worthy = segments.filter((each) => standing(each) || largest.has(each));
  const order = sort(
    worthy,
    (each) => -standing(each),
    (each) => largest.get(each) ?? 0,
  );
  return new Set(order.slice(0, mostRows));
}

function describeGroups(study: Study, segments: SegmentGain[]): string {
  if (judged(segments).length < 2) return 'Too few users were scored to compare groups.';
  const [best, worst] = [
    greatest(
      judged(segments).filter(({ differs }) => differs > 0),
      gainOf,
    ),
    worstServed(segments),
  ];
  const who = (each: SegmentGain) => `users with ${segmentName(study, each)} (${formatGain(gainOf(each))})`;
  const outcomes = {
    popular: ': the popular list is better for them',
    unclear: ', who have no clear gain',
    personalize: ', though they too gain',
  };
  const findings = [
    best && `The gain is clearly above the rest for ${who(best)}.`,
    worst && `Worst served are ${who(worst)}${outcomes[worst.verdict]}.`,
    worst &&
      judged(segments).some((each) => gainOf(each) < gainOf(worst)) &&
      'The lower figures of other groups could be chance.',
  ];
  return findings.filter(Boolean).join(' ') || 'No group differs from the rest by more than chance.';
}

function describeThreshold(study: Study, found: Finding, segments: SegmentGain[]): string {
  const bands = segments.filter(({ by, withHistory }) => by === byHistory && withHistory);
  const [paying, losing] = (['personalize', 'popular'] as const).map((verdict) =>
    bands.filter((band) => band.verdict === verdict),
  );
  const names = (some: SegmentGain[]) => listed(some.map(({ name }) => bandName(study, name)));
  const loss = losing.length ? ` With ${names(losing)}, the popular list is better.` : '';
  if (!paying.length) {
    if (!bands.some(({ interval }) => interval)) return 'Too few users with a history were scored to tell.';
    return found.verdict === 'personalize'
      ? `No one length of history has enough users to show the gain alone.${loss}`
      : `At no length of history does it clearly pay.${loss}`;
  }
  const first = bands.indexOf(paying[0]);
  if (bands.slice(first).some((band) => band.interval && gainOf(band) <= 0))
    return `It clearly pays with ${names(paying)}, but not at every greater length.${loss}`;
  const start = counted(historyStarts[historyLabels.indexOf(paying[0].name)], historyNoun(study.dataset));
  const shorter = bands.slice(0, first).filter(({ interval }) => interval);
  const unsure = shorter.every((band) => gainOf(band) > 0)
    ? ' With less it seems to pay too, but too few users were scored to be sure.'
    : ' With less, there is no clear gain.';
  const unseen = paying[0].name === historyLabels[1] ? '' : ' Too few users have a shorter one to judge by.';
  return `It clearly pays from a history of ${start} (${formatGain(gainOf(paying[0]))} with ${names([paying[0]])}).${loss || (shorter.length ? unsure : unseen)}`;
}

export interface GainsReport extends SectionReport {
  /** All rows, and those that a page has room for. */
  rows: GainRow[];
  brief: GainRow[];
}

export const gainsFigure = (rows: GainRow[]): FigureForm => ({
  height: () => gainsHeight(rows),
  draw: (frame) => <WhoGains frame={frame} rows={rows} />,
});

const note = `The groups’ 95 % intervals are widened to allow for their number. A verdict needs ${leastEvidence.withHistory} users with a history, and ${leastEvidence.differing} whom the lists score differently.`;

/** For whom personalizing pays, and from how much history. Segments only report: each user's own chances choose their list. */
export const gainsSection: Section<{ found: Finding; segments: SegmentGain[] }, GainsReport> = {
  id: 'gains',
  title: 'Who gains?',
  level: 'answer',
  applies: advises,
  numbers: (study, choice) =>
    gather({ found: finding(study, choice), segments: gainsBySegment(study, choice) }),
  write(study, { found, segments }) {
    const rows = gainRows(study, found, segments);
    const shown = foremost(segments);
    const brief = rows.filter((_, k) => !k || shown.has(segments[k - 1]));
    const json = segments.map(({ by, name, users, verdict, differs, gain = null, interval = null }) => ({
      by,
      name,
      users,
      verdict,
      gain,
      interval,
      differs: differs !== 0,
    }));
    const omitted = rows.length - brief.length;
    const blocks: Block[] = [
      text(describeGroups(study, segments), 'lede'),
      text(`From how much history does it pay? ${describeThreshold(study, found, segments)}`, 'lede'),
      {
        kind: 'figure',
        id: 'who-gains',
        title: 'Gain by group',
        ...gainsFigure(brief),
        caption: `${note}${omitted ? ` Left out: ${counted(omitted, 'smaller group')}.` : ''}`,
        data: () => ({
          columns: ['By', 'Segment', 'Users', 'Gain', 'Low', 'High', 'Verdict'],
          rows: json.map(({ by, name, users, gain, interval, verdict }) => [
            by,
            name,
            users,
            gain ?? '',
            ...(interval ?? ['', '']),
            verdict,
          ]),
        }),
        inText: {
          columns: ['Users with', 'Scored', 'Gain', 'Interval', 'Verdict'],
          rows: rows
            .slice(1)
            .map(({ segment, users, amount, estimate, finding: words }) => [
              segment!.by === byHistory ? bandName(study, segment!.name) : segmentName(study, segment!),
              users,
              amount,
              estimate ? formatGains(estimate.interval) : '',
              words,
            ]),
          note,
        },
      },
    ];
    return { rows, brief, blocks: lacking(found) ? [] : blocks, json: { segments: json } };
  },
};
