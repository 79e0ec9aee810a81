import { greatest, group, least, sort } from 'd3';
import { byHistory, historyStarts, historyLabels, type Segment } from '../core/data/segments';
import {
  lacking,
  leastEvidence,
  type Evidence,
  type SegmentGain,
  type Verdict,
} from '../core/measures/gains';
import type { Interval } from '../core/measures/statistics';
import type { GainRow } from '../core/onePage';
import { policyLabel } from '../engine/policies/policy';
import { labelOf, type Study } from '../engine/study';
import { finding, gainsBySegment, type Finding } from '../engine/tasks/modelTable';
import { gather } from '../engine/runtime/task';
import { historyNoun } from './wording';
import { counted, formatCount, formatGain, formatGains, listed } from '../io/write/numbers';
import type { DataTable } from '../io/write/table';
import type { Section, SectionReport } from './section';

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

/** A change and its interval as fractions of the popular list's score, if that is above 0. No list can lose more than all. */
export const relativeGain = (base: number, change: number, interval?: Interval) =>
  base > 0
    ? {
        gain: change / base,
        interval: interval?.map((end) => Math.max(-1, end / base)) as Interval | undefined,
      }
    : undefined;

const verdictWords: Record<Verdict, string> = {
  personalize: 'Personalize',
  popular: 'Popular',
  unclear: 'Unclear',
};

function rowFigures(
  each: Pick<SegmentGain, 'users' | 'base' | 'change' | 'interval' | 'verdict'> & Evidence,
) {
  const { users, base, change, verdict, withHistory } = each;
  const { gain, interval } = (!lacking(each) && relativeGain(base, change, each.interval)) || {};
  const estimate = gain !== undefined && interval ? { gain, interval } : undefined;
  return {
    users: formatCount(users),
    verdict,
    amount: estimate ? formatGain(estimate.gain) : '',
    finding: !withHistory ? 'Same list' : lacking(each) ? 'Too few' : verdictWords[verdict],
    estimate,
  };
}

function gainRows(study: Study, found: Finding, segments: SegmentGain[]): GainRow[] {
  const all = { ...found, ...found.personal, users: found.scored.users.length };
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

const gainOf = ({ change, base }: SegmentGain) => change / base;
const judged = (segments: SegmentGain[]) => segments.filter(({ interval, base }) => interval && base > 0);

/** The lowest gain is noise as often as not, so a segment that is behind beyond chance comes first, unless it clearly gains. */
function worstServed(segments: SegmentGain[]): SegmentGain | undefined {
  const behind = judged(segments).filter(
    ({ differs, verdict }) => verdict === 'popular' || (differs < 0 && verdict === 'unclear'),
  );
  return least(behind.length ? behind : judged(segments), gainOf);
}

const mostRows = 24;

/** The segments that a page has room for: the bands of history, those that stand out, then the largest. */
function foremost(segments: SegmentGain[]): Set<SegmentGain> {
  const worst = worstServed(segments);
  const standing = (each: SegmentGain) =>
    (each.by === byHistory && each.users >= leastEvidence.withHistory) || each === worst
      ? 2
      : Number(each.differs !== 0 || each.verdict === 'popular');
  // Each segment's rank by size among those of its kind, so that every kind gets its turn.
  const largest = new Map(
    [...group(judged(segments), ({ by }) => by).values()].flatMap((values) =>
      sort(values, ({ users }) => -users).map((each, rank) => [each, rank] as const),
    ),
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
  const worst = worstServed(segments);
  if (!worst || judged(segments).length < 2) return 'Too few users were scored to compare groups.';
  const best = greatest(
    judged(segments).filter(({ differs }) => differs > 0),
    gainOf,
  );
  const who = (each: SegmentGain) => `users with ${segmentName(study, each)} (${formatGain(gainOf(each))})`;
  if (!segments.some(({ differs }) => differs) && worst.verdict !== 'popular')
    return `No group differs from the rest by more than chance. Worst served in this sample are ${who(worst)}.`;
  const lead = best ? `The gain is clearly above the rest for ${who(best)}. ` : '';
  if (worst.verdict === 'popular')
    return `${lead}Worst served are ${who(worst)}: the popular list is better for them.`;
  if (worst.differs >= 0)
    return `${lead}Worst served in this sample are ${who(worst)}, but that is within chance of the rest.`;
  const outcome = worst.verdict === 'unclear' ? 'who have no clear gain' : 'though they too gain';
  const lower = judged(segments).some((each) => gainOf(each) < gainOf(worst));
  return `${lead}Worst served are ${who(worst)}, ${outcome}.${lower ? ' The lower figures of other groups could be chance.' : ''}`;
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
  if (bands.slice(first).some(({ interval, change }) => interval && change <= 0))
    return `It clearly pays with ${names(paying)}, but not at every greater length.${loss}`;
  const start = counted(historyStarts[historyLabels.indexOf(paying[0].name)], historyNoun(study.dataset));
  const shorter = bands.slice(0, first).filter(({ interval }) => interval);
  const unsure = shorter.every(({ change }) => change > 0)
    ? ' With less it seems to pay too, but too few users were scored to be sure.'
    : ' With less, there is no clear gain.';
  const unseen = paying[0].name === historyLabels[1] ? '' : ' Too few users have a shorter one to judge by.';
  return `It clearly pays from a history of ${start} (${formatGain(gainOf(paying[0]))} with ${names([paying[0]])}).${loss || (shorter.length ? unsure : unseen)}`;
}

export interface GainsReport extends SectionReport {
  groups: string;
  threshold: string;
  /** All rows, and those that a page has room for. */
  rows: GainRow[];
  brief: GainRow[];
  note: string;
  /** What is compared, for a caption. */
  basis: string;
  /** With plain numbers, for CSV. */
  exact: DataTable;
}

export const thresholdQuestion = 'From how much history does it pay?';

/** For whom personalizing pays, and from how much history. */
export const gainsSection: Section<{ found: Finding; segments: SegmentGain[] }, GainsReport> = {
  numbers: (study) => gather({ found: finding(study), segments: gainsBySegment(study) }),
  write(study, { found, segments }) {
    const rows = gainRows(study, found, segments);
    const shown = foremost(segments);
    const [groups, threshold] = [describeGroups(study, segments), describeThreshold(study, found, segments)];
    const note = `The groups’ 95 % intervals are widened to allow for their number. A verdict needs ${leastEvidence.withHistory} users with a history, and ${leastEvidence.differing} whom the lists score differently.`;
    const json = segments.map(({ by, name, users, verdict, differs, base, change, interval }) => {
      const relative = relativeGain(base, change, interval);
      return {
        by,
        name,
        users,
        verdict,
        gain: relative?.gain ?? null,
        interval: relative?.interval ?? null,
        differs: differs !== 0,
      };
    });
    const shownTable = {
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
    };
    return {
      heading: 'Who gains?',
      paragraphs: [groups, `${thresholdQuestion} ${threshold}`],
      groups,
      threshold,
      rows,
      brief: rows.filter((_, k) => !k || shown.has(segments[k - 1])),
      note,
      basis: `${study.dataset.name}, ${study.settings.split} split: ${policyLabel(study, found.choice.personal)} against ${labelOf(study, found.baseline)}, in ${found.measure}.`,
      tables: [shownTable],
      exact: {
        columns: ['By', 'Segment', 'Users', 'Gain', 'Low', 'High', 'Verdict'],
        rows: json.map(({ by, name, users, gain, interval, verdict }) => [
          by,
          name,
          users,
          gain ?? '',
          ...(interval ?? ['', '']),
          verdict,
        ]),
      },
      json: { segments: json },
    };
  },
};
