import { quickselect } from 'd3';
import { observations, Role, type Dataset, type Scale } from './dataset';
import { eventsOf, goalTest, lastEvent, mergedValue, type HitRule, type Numbers } from './events';

/** The share of the events that lies before the cut, unless it is moved. */
export const usualShare = 0.8;

/** With fewer returning users than this to score, a timeline says too little to be the default. */
export const leastReturning = 300;

/** The time before which `share` of the events lie. */
export function timeAtShare(times: Float64Array, share: number): number {
  const at = Math.min(times.length - 1, Math.floor(share * times.length));
  return quickselect(times.slice(), at)[at];
}

/** Of the events before a cut, the share that have the earliest time, as after an import of older data. 1 if there are none. */
export function shareOfEarliest(times: Float64Array, cut: number): number {
  let earliest = Infinity;
  let tied = 0;
  let all = 0;
  for (const time of times) {
    if (time >= cut) continue;
    all++;
    if (time < earliest) [earliest, tied] = [time, 0];
    if (time === earliest) tied++;
  }
  return all ? tied / all : 1;
}

/** If a given test file lies wholly after the training rows, the time of its first event. */
export function cutOfTestFile(data: Numbers & Pick<Dataset, 'folds'>): number | undefined {
  const { time: times } = eventsOf(data);
  const roles = data.folds.test as Uint8Array | undefined;
  if (!roles || !data.time || !times || roles.includes(Role.unused)) return undefined;
  const lastTraining = data.time.reduce(
    (last, time, row) => (roles[row] === Role.train ? Math.max(last, time) : last),
    -Infinity,
  );
  if (data.time.some((time, row) => roles[row] === Role.test && time <= lastTraining)) return undefined;
  const first = times.reduce(
    (least, time) => (time > lastTraining ? Math.min(least, time) : least),
    Infinity,
  );
  return Number.isFinite(first + lastTraining) ? first : undefined;
}

/** All that defaults may know of a dataset: what lies before the cut. */
export interface Past {
  scale: Scale;
  /** Seconds from the first event to the last. */
  span: number;
  /** The users who have an event. */
  users: number;
  /** The index of the deepest kind of event. */
  deepest: number;
}

export function pastOf(data: Numbers, cut: number): Past {
  const { users, offsets } = observations(data);
  const events = eventsOf(data);
  const { time, kind } = events;
  const before = (event: number) => !time || time[event] < cut;
  const rescaled = cut < Infinity && ['ratings', 'counts'].includes(data.scale.feedback);
  const past = { users: 0, deepest: 0 };
  let [min, max, first, last] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let user = 0; user < users; user++) {
    let active = false;
    for (let row = offsets[user]; row < offsets[user + 1]; row++) {
      const end = lastEvent(events, row, before);
      if (end < 0) continue;
      active = true;
      if (rescaled) {
        const value = mergedValue(data, events, row, before);
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      if (time) {
        first = Math.min(first, time[events.offsets[row]]);
        last = Math.max(last, time[end]);
      }
      if (kind)
        for (let event = events.offsets[row]; event <= end; event++)
          past.deepest = Math.max(past.deepest, kind[event]);
    }
    past.users += Number(active);
  }
  return {
    ...past,
    scale: min <= max ? { ...data.scale, min, max } : data.scale,
    span: Math.max(1, last - first),
  };
}

/** The users who can be scored after a cut: those who have an event before it, and those who have none. */
export function usersAfter(
  data: Numbers,
  cut: number,
  { liked, goals, repeats }: HitRule,
): { returning: number; fresh: number } {
  const { users, offsets } = observations(data);
  const events = eventsOf(data);
  const time = events.time!;
  const isGoal = goalTest(events, goals);
  const { feedback } = data.scale;
  const [hadGoal, hasGoal] = [
    (event: number) => time[event] < cut && isGoal(event),
    (event: number) => time[event] >= cut && isGoal(event),
  ];
  const counts = { returning: 0, fresh: 0 };
  for (let user = 0; user < users; user++) {
    let [history, scored] = [false, false];
    for (let row = offsets[user]; row < offsets[user + 1] && !(history && scored); row++) {
      history ||= time[events.offsets[row]] < cut;
      if (scored || lastEvent(events, row, hasGoal) < 0 || (!repeats && lastEvent(events, row, hadGoal) >= 0))
        continue;
      scored = feedback !== 'ratings' || mergedValue(data, events, row, hasGoal) >= Math.fround(liked);
    }
    if (scored) counts[history ? 'returning' : 'fresh']++;
  }
  return counts;
}
