import { observations, type Dataset, type Events } from './dataset';
import { indices } from './sparse';

/** All of a dataset that a split and its slices depend on. */
export type Numbers = Pick<Dataset, 'scale' | 'ratings' | 'pairs' | 'time' | 'events'>;

/** A dataset's events. Where it has none of its own, each observation is one. */
export function eventsOf(data: Numbers): Events {
  if (data.events) return data.events;
  const { value } = observations(data);
  return {
    offsets: indices(value.length + 1),
    value,
    time: data.time,
    kinds: [],
  };
}

export const timesOf = ({ events, time }: Numbers): Float64Array | undefined => (events ? events.time : time);

/** What counts as a hit, and what stays a candidate. */
export interface HitRule {
  /** The lowest rating that is liked, in the file's units. */
  liked: number;
  /** Where events have several kinds, the indices of those that reach the goal. */
  goals?: number[];
  /** An item can be a hit again for a user who has had it. */
  repeats?: boolean;
}

/** Whether an event reaches the goal: it is of a goal's kind, or events have no kinds to tell apart. */
export const goalTest = ({ kind }: Events, goals: HitRule['goals']): ((event: number) => boolean) =>
  kind && goals ? (event) => goals.includes(kind[event]) : () => true;

/**
 * The one value of those of a row's events that pass `keep`: counts add up, a like stays 1, and the latest rating
 * stands, equally late ones by their mean.
 */
export function mergedValue(
  { scale }: Pick<Numbers, 'scale'>,
  { offsets, value, time }: Events,
  row: number,
  keep: (event: number) => boolean,
): number {
  if (scale.feedback === 'likes') return 1;
  let sum = 0;
  let count = 0;
  let latest = -Infinity;
  for (let event = offsets[row]; event < offsets[row + 1]; event++) {
    if (!keep(event)) continue;
    if (scale.feedback !== 'counts' && time && time[event] > latest) {
      sum = count = 0;
      latest = time[event];
    }
    sum += value[event];
    count++;
  }
  return scale.feedback === 'counts' ? sum : sum / count;
}

/** The last of a row's events that passes `keep`, or −1. */
export function lastEvent({ offsets }: Events, row: number, keep: (event: number) => boolean): number {
  for (let event = offsets[row + 1] - 1; event >= offsets[row]; event--) if (keep(event)) return event;
  return -1;
}
