import { quickselect, sum } from 'd3';
import { observations, Role, type Dataset, type Events, type Scale } from './dataset';
import { byDepth } from './kinds';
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
  for (let event = 0; event < times.length; event++) {
    const time = times[event];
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

/** The scale that the rows span, by their events before the cut. */
function scaleBefore(data: Numbers, events: Events, cut: number): Scale {
  if (cut === Infinity || !['ratings', 'counts'].includes(data.scale.feedback)) return data.scale;
  const before = (event: number) => events.time![event] < cut;
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row + 1 < events.offsets.length; row++) {
    if (!before(events.offsets[row])) continue;
    const value = mergedValue(data, events, row, before);
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  return min <= max ? { ...data.scale, min, max } : data.scale;
}

export function pastOf(data: Numbers, cut: number): Past {
  const { users, offsets } = observations(data);
  const events = eventsOf(data);
  const { time, kind } = events;
  const counts = new Int32Array(events.kinds.length);
  let known = 0;
  let first = Infinity;
  let last = -Infinity;
  for (let user = 0; user < users; user++) {
    let active = 0;
    const end = events.offsets[offsets[user + 1]];
    for (let event = events.offsets[offsets[user]]; event < end; event++) {
      const at = time ? time[event] : 0;
      if (at >= cut) continue;
      active = 1;
      if (at < first) first = at;
      if (at > last) last = at;
      if (kind) counts[kind[event]]++;
    }
    known += active;
  }
  return {
    users: known,
    deepest: byDepth(events.kinds, counts).at(-1) ?? 0,
    scale: scaleBefore(data, events, cut),
    span: Math.max(1, last - first),
  };
}

export interface GoalShares {
  /** Of the goal events before the cut, the share that repeat an earlier one. Those at one moment count once. */
  repeated: number;
  /** Of those from the cut on, the share whose item has no event before it. */
  fresh: number;
}

export function goalSharesAt(data: Numbers, cut: number, goals: HitRule['goals']): GoalShares {
  const { item, items } = observations(data);
  const events = eventsOf(data);
  const [time, isGoal] = [events.time!, goalTest(events, goals)];
  const [known, later] = [new Uint8Array(items), new Int32Array(items)];
  let [occasions, repeats] = [0, 0];
  for (let row = 0; row < item.length; row++) {
    let last = -Infinity;
    for (let event = events.offsets[row]; event < events.offsets[row + 1]; event++) {
      if (time[event] < cut) known[item[row]] = 1;
      if (!isGoal(event) || time[event] === last) continue;
      if (time[event] >= cut) later[item[row]]++;
      else [occasions, repeats] = [occasions + 1, repeats + Number(last > -Infinity)];
      last = time[event];
    }
  }
  return {
    repeated: repeats / (occasions || 1),
    fresh: sum(later, (count, at) => (known[at] ? 0 : count)) / (sum(later) || 1),
  };
}

/** The users with events on both sides of a cut: as many as can return, and quick to count. */
export function usersAcross(data: Numbers, cut: number): number {
  const { users, offsets } = observations(data);
  const { offsets: starts, time } = eventsOf(data);
  let count = 0;
  for (let user = 0; user < users; user++) {
    const [first, end] = [starts[offsets[user]], starts[offsets[user + 1]]];
    let event = first;
    while (event < end && time![event] < cut === time![first] < cut) event++;
    if (event < end) count++;
  }
  return count;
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
