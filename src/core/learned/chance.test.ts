import { range } from 'd3';
import { expect, test } from 'vitest';
import { sliceOf } from '../../testing/tinySlices';
import { sigmoid } from '../logistic';
import { seeded } from '../random';
import {
  fitChance,
  hadMoreHits,
  logHitRatio,
  logOddsOfMore,
  ownChances,
  recordOf,
  sharpening,
} from './chance';

const listing = (...items) => ({ depth: items.length, item: Int32Array.from(items) });
const predictor = { forUser: (_, items) => ({ mu: items.map((item) => (item + 1) / 10) }) };

test('items in both lists cancel, and lists of the same items have no chance', () => {
  const lists = { personalized: listing(0, 3, 4), popular: listing(1, 0, 2), n: 3 };
  expect(logHitRatio(ownChances(predictor, lists, 0))).toBeCloseTo(Math.log(0.9 / 0.5), 6);
  expect(hadMoreHits(lists, sliceOf([[5, 1, null, 5, null]]), 0)).toBe(true);
  expect(hadMoreHits(lists, sliceOf([[5, 5, null, 5, null]]), 0)).toBeUndefined();
  expect(ownChances(predictor, { ...lists, popular: listing(4, 3, 0) }, 0)).toBeUndefined();
});

test('the odds of more hits are those of counting every outcome', () => {
  // Two coins against one: more in 4 of 8 outcomes, fewer in 1.
  expect(logOddsOfMore([[0.5, 0.5], [0.5]])).toBeCloseTo(Math.log(4), 6);
  expect(logOddsOfMore([[0.3], [0.1]])).toBeCloseTo(Math.log((0.3 * 0.9) / (0.1 * 0.7)), 6);
});

test('a larger slice sharpens the odds, unless hits are so rare that one decides', () => {
  const at = (scale) =>
    sharpening([
      [
        [3, 3, 2],
        [1, 2, 1],
      ].map((list) => list.map((p) => p * scale)),
    ]);
  expect(at(0.1)).toBeGreaterThan(1.2);
  expect(at(1e-5)).toBeCloseTo(1, 3);
});

test('the curve is recovered from outcomes that follow it, and is not guessed from a few', () => {
  const rng = seeded(1);
  const forecasts = range(20_000).map(() => {
    const value = 4 * rng.float() - 2;
    return { value, won: rng.float() < sigmoid(0.3 + 1.5 * value) };
  });
  const [intercept, slope] = fitChance(forecasts);
  expect([intercept, slope]).toEqual([expect.closeTo(0.3, 1), expect.closeTo(1.5, 1)]);
  expect(fitChance(forecasts.slice(0, 10))).toBeUndefined();
});

test('the AUC counts pairs, with a half for equal chances', () => {
  const outcomes = [
    [0.2, false],
    [0.5, true],
    [0.5, false],
    [0.7, false],
    [0.9, true],
  ];
  const { auc, gap } = recordOf(outcomes.map(([value, won]) => ({ value, won })));
  expect(auc).toBeCloseTo(4.5 / 6, 12);
  expect(gap).toBeCloseTo((0.2 + 0.5 + 0.5 + 0.7 + 0.1) / 5, 12);
});
