import { extent, mean, variance } from 'd3';
import { eventsOf, goalTest, type HitRule, type Numbers } from '../data/events';
import { leastEvidence } from './gains';

/** What a live test of some weeks could detect in the number of hits per user, as a share of it. */
export interface LiveTest {
  weeks: number;
  /** Those with any event in the data's last such weeks. */
  users: number;
  change: number;
  /** With each user adjusted for the same length of time before, if the data has that. */
  adjusted: number | undefined;
}

const week = 7 * 86_400;

/**
 * N users split in two detect a relative change of 2.8 √(4s²/N) / m, at 5 % and a power of 80 %. Adjusting for the
 * period before multiplies s² by 1 − ρ² (Deng, Xu, Kohavi and Walker 2013). Lengths that the data cannot bear are left out.
 */
export function liveTests(data: Numbers, { goals, liked }: HitRule): LiveTest[] {
  const events = eventsOf(data);
  const { offsets, value, time = new Float64Array() } = events;
  const [isGoal, rows] = [goalTest(events, goals), data.ratings];
  const least = data.scale.feedback === 'ratings' ? Math.fround(liked) : -Infinity;
  const [first = 0, last = 0] = extent(time);
  return [2, 4, 8].flatMap((weeks) => {
    const periods = (last - first) / (weeks * week);
    if (periods < 1) return [];
    const [during, before]: number[][] = [[], []];
    for (let user = 0; user < rows.users; user++) {
      let [active, now, earlier] = [false, 0, 0];
      for (let event = offsets[rows.offsets[user]]; event < offsets[rows.offsets[user + 1]]; event++) {
        const age = (last - time[event]) / (weeks * week);
        const hit = Number(isGoal(event) && value[event] >= least);
        if (age < 1) [active, now] = [true, now + hit];
        else if (age < 2) earlier += hit;
      }
      if (!active) continue;
      during.push(now);
      before.push(earlier);
    }
    const [users, m, s2] = [during.length, mean(during)!, variance(during)];
    if (users < leastEvidence.withHistory || !s2) return [];
    const change = (2.8 * Math.sqrt((4 * s2) / users)) / m;
    const covariance = (mean(during, (count, k) => (count - m) * before[k])! * users) / (users - 1);
    const explained = covariance ** 2 / (s2 * variance(before)!) || 0;
    return { weeks, users, change, adjusted: periods < 2 ? undefined : change * Math.sqrt(1 - explained) };
  });
}
