import { range } from 'd3';
import { expect, test } from 'vitest';
import { chooseAdaptiveB } from './adaptive';

test('a user gets the b that is best over their folds; a tie goes to the b that is best for all', () => {
  const fold = (...byUser) => range(3).map((step) => Float64Array.from(byUser, (scores) => scores[step]));
  const folds = [
    fold([1, 0, 0], [0, 1, 1], [0, 0, 0], [0, 0, 2]),
    fold([0, 0.5, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]),
  ];
  expect([...chooseAdaptiveB([0.1, 1, 10], folds)]).toEqual([0.1, 10, 10, 10]);
});
