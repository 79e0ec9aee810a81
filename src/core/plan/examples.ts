import { pairs, sort, sum } from 'd3';
import { evenlySpaced, returningUsers, typicalUsers } from '../hits/sample';
import type { MixTrial } from './forecast';
import { mixOf, ownCount, placesAt, type Mix, type Place } from './mixes';

/** Whether a list is a real mix: two or more items of each kind, as far as its length allows. */
export function isRealMix(places: Place[]): boolean {
  const own = ownCount(places);
  return Math.min(own, places.length - own) >= Math.min(2, Math.floor(places.length / 2), places.length || 1);
}

/**
 * How much a plot has to show: a real mix that gains, whose places change hands at many values of b, and whose items
 * do not hide each other. How the list fared plays no part.
 */
function clarity(mix: Mix, b: number): number {
  const places = placesAt(mix, b);
  const chances = sort(mix.candidates.map(({ p }) => p));
  const apart = pairs(chances).filter(
    ([low, high]) => high - low > (chances.at(-1)! - chances[0]) / 40,
  ).length;
  const bolder = mix.handovers.filter((each) => each.b < b).length;
  const gain = sum(places, ({ holder, replaced = holder }) => holder.p - replaced.p);
  return (isRealMix(places) ? 1 : 0.01) * Math.sqrt(Math.max(0, gain)) * apart * (1 + Math.min(2, bolder));
}

/** The users whose plots are clearest at b. Those with a held-out result make better examples, whatever that result is. */
export function clearestMixes({ mixes, ...trial }: MixTrial, b: number): number[] {
  const returning = returningUsers(trial);
  const users = returning.length ? evenlySpaced(returning, 2000) : typicalUsers(trial.known);
  return sort(users, (user) => -clarity(mixOf(mixes, user), b)).slice(0, 20);
}
