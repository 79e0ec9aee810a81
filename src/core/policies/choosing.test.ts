import { range } from 'd3';
import { expect, test } from 'vitest';
import { adaptiveB } from '../../engine/papers/zhang/portfolios';
import { reliableWinner } from '../measures/selection';
import { seeded } from '../random';

test('a user gets the b that is best over their folds; a tie goes to the b that is best for all', () => {
  const fold = (...byUser) => range(3).map((step) => Float64Array.from(byUser, (scores) => scores[step]));
  const folds = [
    fold([1, 0, 0], [0, 1, 1], [0, 0, 0], [0, 0, 2]),
    fold([0, 0.5, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]),
  ];
  expect([...adaptiveB([0.1, 1, 10], folds)]).toEqual([0.1, 10, 10, 10]);
});

/** A trial on 300 users with 20 challengers, of which the last is better by `edge` and the rest by luck alone. */
function trial(seed, edge) {
  const rng = seeded(seed);
  const incumbent = Float64Array.from(range(300), () => rng.float());
  const challengers = range(20).map((k) =>
    incumbent.map((score) => score + rng.float() - 0.5 + (k === 19 ? edge : 0)),
  );
  return reliableWinner(incumbent, challengers);
}

test('the luckiest of many equal challengers seldom wins, and one that is truly better does', () => {
  const flukes = range(200).filter((seed) => trial(seed, 0) !== undefined).length;
  // A plain test of the best of 20 at 5 % would pass about 128 times.
  expect(flukes).toBeLessThan(30);
  expect(range(20).map((seed) => trial(seed, 0.1))).toEqual(Array(20).fill(19));
});

test('a challenger that is the incumbent again does not win', () => {
  const scores = Float64Array.of(0, 1, 0.5, 0.25, 1, 0);
  expect(reliableWinner(scores, [scores])).toBeUndefined();
});
