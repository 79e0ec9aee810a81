import { format, maxIndex, sum } from 'd3';
import { isDated, periodStart } from '../core/data/activity';
import type { Dataset } from '../core/data/dataset';
import {
  portraitOf,
  topSize,
  type Bin,
  type Concentration,
  type Leaders,
  type Portrait,
} from '../core/data/portrait';
import { counted, formatCount, formatShare, percentFormat } from '../core/numbers';
import { portraitCut } from '../engine/data/portrait';
import { hitRule, likedThreshold } from '../engine/data/timeline';
import { presetSettings } from '../engine/settings/settings';
import type { Study } from '../engine/study';
import { BinBars, LongTail } from '../figures/DatasetShape';
import { KindsOverTime } from '../figures/EventsOverTime';
import type { FigureSpec } from '../figures/figureSpec';
import { summarize } from '../io/read/report';
import { formatDay, historyNoun } from './wording';

/** The users or items that a figure leads to. */
export interface Lead {
  label: string;
  of: 'User' | 'Item';
  /** What their counts are of. */
  unit: string;
  leaders: Leaders;
}

/** A figure of the portrait, with what it means for personalizing. */
export type PortraitFigure = FigureSpec & { sentence: string; lead?: Lead };
type Words = Pick<PortraitFigure, 'id' | 'title' | 'sentence' | 'lead'>;

const height = 12;
const brief = format(',.2~r');

const bars = (words: Words, x: string, y: string, bins: Bin[], marked?: number): PortraitFigure => ({
  ...words,
  height,
  draw: (frame) => <BinBars frame={frame} description={words.sentence} {...{ x, y, bins, marked }} />,
  data: () => ({ columns: [x, y], rows: bins.map(({ label, count }) => [label, count]) }),
});

const tail = (words: Words, x: string, y: string, { count }: Concentration): PortraitFigure => ({
  ...words,
  height,
  draw: (frame) => <LongTail frame={frame} description={words.sentence} tail={count} x={x} y={y} />,
  data: () => ({
    columns: ['rank', y],
    rows: [...count.keys()].filter((k) => count[k] !== count[k - 1]).map((k) => [k + 1, count[k]]),
  }),
});

function events({ dataset }: Study, { activity, accounts }: Portrait): PortraitFigure | undefined {
  const kinds = Object.entries(summarize(dataset).kinds ?? {}).map(([label, count]) => ({ label, count }));
  const deepest = kinds.length > 1 ? kinds.at(-1) : undefined;
  const ofKinds =
    deepest &&
    `${formatShare(deepest.count / sum(accounts.count))} of the events are of the deepest kind, ${deepest.label}; the others still tell of taste.`;
  if (!activity || !isDated(activity.domain[1])) {
    if (!ofKinds) return undefined;
    return bars({ id: 'kinds', title: 'Kinds of event', sentence: ofKinds }, 'kind', 'events', kinds);
  }
  const { domain, counts, byKind } = activity;
  const late = sum(counts.slice(0.75 * counts.length)) / sum(counts);
  const sentence = `From ${domain.map(formatDay).join(' to ')}, busiest around ${formatDay(periodStart(activity, maxIndex(counts) + 0.5))}. ${ofKinds ?? `The last quarter of that time has ${formatShare(late)} of the events, so ${late > 0.5 ? 'most of the evidence is recent' : 'older events carry much of the evidence'}.`}`;
  const names = deepest ? kinds.map(({ label }) => label) : [];
  return {
    id: 'events',
    title: 'Events over time',
    sentence,
    height,
    draw: (frame) => <KindsOverTime frame={frame} description={sentence} events={activity} kinds={names} />,
    data: () => ({
      columns: ['From', ...(deepest ? names : ['Events'])],
      rows: counts.map((_, k) => [formatDay(periodStart(activity, k)), ...byKind.map((each) => each[k])]),
    }),
  };
}

function lengths({ dataset }: Study, { histories: { bins, median, users }, density }: Portrait) {
  const noun = historyNoun(dataset);
  const meaning = median < 5 ? 'little' : median < 20 ? 'something' : 'much';
  const sentence = `The median user has ${median.toLocaleString('en-US')} ${noun}${median === 1 ? '' : 's'}, so there is ${meaning} to learn a taste from. The density is ${percentFormat('.2~p')(density)}.`;
  const lead = { label: 'Users by history', of: 'User', unit: `Distinct ${noun}s`, leaders: users } as const;
  return bars(
    { id: 'histories', title: 'History lengths', sentence, lead },
    `${noun}s per user`,
    'users',
    bins,
  );
}

function popularity({ dataset }: Study, { items }: Portrait) {
  const unit = dataset.scale.feedback === 'pairs' ? 'comparisons' : 'users';
  const sentence = `The top tenth of the items gets ${formatShare(items.share)} of the attention, so ${items.share > 0.6 ? 'a popular list is hard to beat' : 'one list for all leaves much out'}.`;
  const lead = { label: 'Items by popularity', of: 'Item', unit, leaders: items } as const;
  return tail(
    { id: 'long-tail', title: 'Long tail', sentence, lead },
    'items, best known first',
    unit,
    items,
  );
}

function heaviest(_: Study, { accounts }: Portrait) {
  const { top, share, count } = accounts;
  const sentence = `${formatShare(share)} of the events come from the top ${counted(top, 'user')} in ${formatCount(count.length)}, ${share > Math.max(0.15, (3 * top) / count.length) ? 'so look for bulk buyers, robots and shared accounts' : 'so no few accounts steer the models'}.`;
  const lead = { label: 'Users by events', of: 'User', unit: 'Events', leaders: accounts } as const;
  const words = { id: 'accounts', title: 'Heaviest accounts', sentence, lead };
  return tail(words, 'users, most active first', 'events', accounts);
}

function repeating(_: Study, { repeats }: Portrait) {
  if (!repeats?.share) return undefined;
  const sentence = `${formatShare(repeats.share)} of the choices repeat an earlier one by the same user, so offering an item again ${repeats.share > 0.1 ? 'can pay without any model of taste' : 'has little to give'}.`;
  const lead = { label: 'Items by repeats', of: 'Item', unit: 'Repeats', leaders: repeats.items } as const;
  const words = { id: 'repeats', title: 'Repeats', sentence, lead };
  return bars(words, 'times chosen', 'user–item pairs', repeats.occasions, 1);
}

function turningOver(_: Study, { turnover }: Portrait) {
  if (!turnover) return undefined;
  const { kept, seconds, latest } = turnover;
  const sentence = `Of the top ${topSize} items, ${brief(topSize * (1 - kept[0]))} change from one tenth of the hits to the next (about ${brief(seconds / 86_400)} days), so ${kept[0] < 0.6 ? 'a list must follow what is popular now' : 'most of what was popular stays so'}.`;
  const lead = { label: 'The latest top items', of: 'Item', unit: 'Hits', leaders: latest } as const;
  const bins = kept.map((share, k) => ({ label: String(k + 1), count: topSize * share }));
  const words = { id: 'turnover', title: 'Turnover at the top', sentence, lead };
  return bars(words, 'tenths of the hits later', `of the top ${topSize} remain`, bins);
}

function newcomers(_: Study, { later }: Portrait) {
  if (!later) return undefined;
  const { cut, counts, toNewItems, byNewUsers, newItems } = later;
  const sentence = `From ${formatDay(cut)} on, ${formatShare(toNewItems)} of the hits go to new items and ${formatShare(byNewUsers)} to new users, which leaves ${formatShare(counts[0] / sum(counts))} within reach of a personal list.`;
  const lead = { label: 'The new items', of: 'Item', unit: 'Hits', leaders: newItems } as const;
  const bins = ['neither', 'item', 'user', 'both'].map((label, k) => ({ label, count: counts[k] }));
  return bars({ id: 'later-hits', title: 'Later hits', sentence, lead }, 'what is new', 'hits', bins, 1);
}

function spread(study: Study, { values, liked }: Portrait) {
  const { feedback, max } = study.dataset.scale;
  const words = (title: string, sentence: string) => ({ id: 'values', title, sentence });
  if (feedback === 'pairs') {
    const sentence = `${formatShare(values[1].count / sum(values, ({ count }) => count))} of the comparisons are ties, which favour neither item.`;
    return bars(words('Outcomes', sentence), 'outcome', 'comparisons', values);
  }
  if (feedback === 'counts') {
    const sentence = `Counts run up to ${formatCount(max)}, and any count is a like.`;
    return bars(words('Counts', sentence), 'count', 'user–item pairs', values);
  }
  if (!liked) return undefined;
  const threshold = likedThreshold(study);
  const sentence = `${formatShare(liked.share)} of the ratings reach ${format('.3~r')(threshold)} and are liked, so ${liked.share > 0.75 ? 'a hit is mostly a matter of what gets rated' : 'a hit must be both chosen and enjoyed'}.`;
  const lead = { label: 'Items by likes', of: 'Item', unit: 'Likes', leaders: liked.items } as const;
  const below = values.filter(({ label }) => parseFloat(label) < threshold).length;
  return bars({ ...words('Ratings', sentence), lead }, 'rating', 'ratings', values, below);
}

/** The figures that apply to a dataset. */
export const portraitFigures = (study: Study, portrait: Portrait): PortraitFigure[] =>
  [events, lengths, popularity, repeating, turningOver, newcomers, heaviest, spread].flatMap(
    (figure) => figure(study, portrait) ?? [],
  );

/** The portrait's numbers under the default settings, for `inspect`. Those that do not apply are left out. */
export function portraitJson(dataset: Dataset) {
  const study = { dataset, imports: [], settings: presetSettings('advice', dataset) };
  const found = portraitOf(dataset, hitRule(study), portraitCut(study));
  return {
    density: found.density,
    medianHistory: found.histories.median,
    topItemsShare: found.items.share,
    topUsersShare: found.accounts.share,
    repeatShare: found.repeats?.share,
    turnover: found.turnover && 1 - found.turnover.kept[0],
    newItemShare: found.later?.toNewItems,
    newUserShare: found.later?.byNewUsers,
    likedShare: found.liked?.share,
  };
}
