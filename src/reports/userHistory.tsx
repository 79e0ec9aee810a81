import { format, sort } from 'd3';
import { isDated } from '../core/data/activity';
import { fromCommonScale, type Dataset } from '../core/data/dataset';
import { timesOf } from '../core/data/events';
import {
  historyOf,
  keptEvents,
  type Mainstream,
  type UserEvent,
  type UserEvents,
  type WhatIf,
} from '../core/data/history';
import { formatShare, listed } from '../core/numbers';
import { cutOf, isTimeline } from '../engine/data/timeline';
import type { Plane } from '../engine/plan/plane';
import { addedEvents } from '../engine/plan/whatIf';
import type { Study } from '../engine/study';
import type { KnownItem } from '../figures/cases/casePanel';
import type { FigureSpec } from '../figures/figureSpec';
import { HistoryLine } from '../figures/HistoryLine';
import { padded, type AxisSpec } from '../figures/parts/chart';
import { formatDay } from './wording';

/** What the models know of a user, best first, in the file's units. Likes have no value. */
export function knownItems(
  dataset: Dataset,
  { known, mainstream }: Pick<Plane, 'known' | 'mainstream'>,
  user: number,
): KnownItem[] {
  const { titles, scale } = dataset;
  const inFileUnits = fromCommonScale(scale);
  const write = {
    ratings: (value: number) => format('.2~f')(inFileUnits(value)),
    counts: (value: number) => format(',d')(inFileUnits(value)),
    likes: () => '',
    pairs: formatShare,
  }[scale.feedback];
  return historyOf(known, user)
    .sort((a, b) => b.value - a.value || mainstream.item[b.item] - mainstream.item[a.item])
    .map(({ item, value }) => ({
      title: titles[item],
      value: write(value),
      mainstream: mainstream.item[item],
    }));
}

/** Where a user with some history stands among all such users. */
export function describeTaste(mainstream: Mainstream, user: number): string {
  const others = mainstream.user.filter((taste) => taste > 0);
  const rank = others.filter((taste) => taste < mainstream.user[user]).length / others.length;
  return `more mainstream than ${formatShare(rank)} of users`;
}

const tones = {
  'left out': 'faint',
  'learned from': 'muted',
  'held out': 'accent',
  added: 'personalized',
} as const;
export type HistoryRow = UserEvent & { role: keyof typeof tones };

/** A user's events in order, with the part that each plays. */
export function historyRows(study: Study, { known, heldOut }: UserEvents, change: WhatIf = {}): HistoryRow[] {
  const kept = new Set(keptEvents(known, change));
  const now = isTimeline(study) ? cutOf(study) : known.at(-1)?.time;
  const rows = [
    ...known.map((event): HistoryRow => ({ ...event, role: kept.has(event) ? 'learned from' : 'left out' })),
    ...addedEvents(study, change, now).map((event): HistoryRow => ({ ...event, role: 'added' })),
    ...heldOut.map((event): HistoryRow => ({ ...event, role: 'held out' })),
  ];
  return sort(rows, ({ time }) => time ?? 0);
}

/** What can be said of an event of this dataset. */
export function eventColumns({ dataset }: Study) {
  const { titles, scale, events } = dataset;
  const title = ({ item, other, value }: UserEvent) =>
    other === undefined
      ? titles[item]
      : (value ? [item, other] : [other, item])
          .map((each) => titles[each])
          .join(value === 0.5 ? ' tied with ' : ' over ');
  const column = (name: string, value: (event: UserEvent) => string) => [{ key: name, title: name, value }];
  const unit = { ratings: 'Rating', counts: 'Plays', likes: '', pairs: '' }[scale.feedback];
  return [
    ...column('Item', title),
    ...(isDated(timesOf(dataset)?.[0]) ? column('Day', ({ time }) => (time ? formatDay(time) : '')) : []),
    ...(events && events.kinds.length > 1 ? column('Kind', ({ kind }) => events.kinds[kind ?? 0]) : []),
    ...(unit ? column(unit, ({ value }) => format(',.2~f')(value)) : []),
  ];
}

/** The line of time. An event's height is its rating or its kind. */
export function historyFigure(study: Study, rows: HistoryRow[]): FigureSpec {
  const { feedback, min, max } = study.dataset.scale;
  const kinds = study.dataset.events?.kinds ?? [];
  const rated = feedback === 'ratings';
  const y: AxisSpec = rated
    ? { domain: padded([min, max], 0.12), ticks: [min, max], format: format('.2~f') }
    : { domain: [-0.5, (kinds.length || 1) - 0.5], ticks: [...kinds.keys()], format: (kind) => kinds[kind] };
  const groups = Object.entries(tones).map(([name, tone]) => ({
    name,
    tone,
    events: rows.flatMap(({ role, time, value, kind }, k): [number, number][] =>
      role === name ? [[time ?? k, rated ? value : (kind ?? 0)]] : [],
    ),
  }));
  const counts = groups.flatMap(({ name, events }) => (events.length ? `${events.length} ${name}` : []));
  const line = {
    description: `The user’s events in order: ${listed(counts)}.`,
    dated: isDated(rows[0].time),
    cut: isTimeline(study) ? cutOf(study) : undefined,
  };
  const columns = eventColumns(study);
  return {
    id: 'line-of-time',
    title: 'The user’s events',
    height: 7,
    draw: (frame) => <HistoryLine frame={frame} groups={groups} y={{ ...y, categorical: true }} {...line} />,
    data: () => ({
      columns: [...columns.map(({ title }) => title), 'Use'],
      rows: rows.map((row) => [...columns.map(({ value }) => value(row)), row.role]),
    }),
  };
}
