import { range, sum } from 'd3';
import { array, assert, double, integer, property } from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { optimumAt, weightsAt } from '../portfolio/path';
import { forecastOf } from './forecast';
import { ownCount, placesAt, popularStop, servedAt } from './mixes';
import { handoversOf, hitVariance, trackingPortfolio } from './tracking';

/** Four popular items and the four likeliest hits, among nine with distinct chances. */
const users = array(integer({ min: 1, max: 80 }), { minLength: 9, maxLength: 9 }).map((percents) => {
  const chances = percents.map((percent, k) => percent / 100 + k / 1e4);
  const least = chances.toSorted((a, b) => b - a)[3];
  return chances
    .map((p, item) => ({ item, p, popular: item < 4, personalized: p >= least }))
    .filter((each) => each.popular || each.personalized);
});
const aversions = double({ min: 0.01, max: 20, noNaN: true });
const holds = (law) => assert(property(users, aversions, law), { seed: 1, numRuns: 300 });
const mixOf = (candidates) => ({ candidates, handovers: handoversOf(candidates) });
const itemsOf = (places) => places.map(({ holder }) => holder.item);

test('on each frontier, the optimum meets the Karush–Kuhn–Tucker conditions of μ − bσ², and has the stated moments', () =>
  holds((candidates, b) => {
    for (const among of [
      candidates,
      candidates.filter((each) => each.personalized),
      candidates.slice(0, 4),
    ]) {
      const { path } = trackingPortfolio(among, candidates);
      const x = weightsAt(path, b).map((weight) => 4 * weight);
      const gap = (each) => (x[among.indexOf(each)] ?? 0) - each.popular;
      const slopes = among.map((each) => each.p - 2 * b * gap(each) * hitVariance(each));
      expectClose(sum(x), 4, 1e-8);
      x.forEach((share, k) =>
        expectClose(share > 1e-9 ? slopes[k] : share, share > 1e-9 ? Math.max(...slopes) : 0, 1e-8),
      );
      const { mean, variance } = optimumAt(path, b);
      expectClose(
        [mean, variance],
        [
          sum(candidates, (each) => gap(each) * each.p),
          sum(candidates, (each) => gap(each) ** 2 * hitVariance(each)),
        ],
        1e-8,
      );
    }
  }));

test('the served list holds the largest weights, by falling chance of a hit', () =>
  holds((candidates, b) => {
    const weights = weightsAt(trackingPortfolio(candidates, candidates).path, b);
    const served = servedAt(mixOf(candidates), b);
    const least = Math.min(...served.map(({ holder }) => weights[candidates.indexOf(holder)]));
    expect(
      candidates.filter(({ item }, k) => weights[k] > least + 1e-9 && !itemsOf(served).includes(item)),
    ).toEqual([]);
    const chances = served.map(({ holder }) => holder.p);
    if (ownCount(served)) expect(chances).toEqual(chances.toSorted((a, b) => b - a));
  }));

test('b runs from the likeliest hits to the popular list in its order', () =>
  holds((candidates) => {
    const mix = mixOf(candidates);
    expect(placesAt(mix, 1e-9).every(({ holder }) => holder.personalized)).toBe(true);
    expect(itemsOf(servedAt(mix, popularStop))).toEqual([0, 1, 2, 3]);
  }));

test('a forecast is that of counting all outcomes', () =>
  holds((candidates, b) => {
    const places = placesAt(mixOf(candidates), b);
    const outcomes = range(2 ** candidates.length).map((bits) => {
      const hit = (k) => (bits >> k) & 1;
      return {
        chance: candidates.reduce((all, { p }, k) => all * (hit(k) ? p : 1 - p), 1),
        extra: sum(candidates, ({ item, popular }, k) => hit(k) * (itemsOf(places).includes(item) - popular)),
      };
    });
    const meanOf = (value) => sum(outcomes, ({ chance, extra }) => chance * value(extra));
    const { expected, sd, fewer } = forecastOf(places, { level: 1, odds: 1 });
    expectClose(
      [expected, sd ** 2, fewer],
      [meanOf((extra) => extra), meanOf((extra) => (extra - expected) ** 2), meanOf((extra) => extra < 0)],
      1e-9,
    );
  }));
