import { expect, test } from 'vitest';
import { randomSlice } from '../../testing/tinySlices';
import { silent } from '../progress';
import { seeded } from '../random';
import { ease, fitEase, rankByEase } from './ease';

const slice = randomSlice(80, 300, 0.1);

test('a grid gives the fits that its settings give alone', () => {
  const grid = [
    { regularisation: 5, maxItems: 300 },
    { regularisation: 50, maxItems: 300 },
    { regularisation: 50, maxItems: 40 },
  ];
  const shares = [];
  const together = [];
  ease.fitEach(
    slice,
    grid,
    () => seeded(1),
    (share) => shares.push(share),
    (fitted) => together.push(fitted),
  );
  expect(together).toEqual(grid.map((settings) => ease.fit(slice, settings, seeded(1), silent)));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

test('likes of half the weight, under a quarter of λ, give the same lists at half the scores', () => {
  const halved = { ...slice.likes, value: slice.likes.value.map(() => 0.5) };
  const [fitted] = fitEase(halved, [{ regularisation: 5, maxItems: 300 }], silent);
  const whole = ease.topK(
    ease.fit(slice, { regularisation: 20, maxItems: 300 }, seeded(1), silent),
    slice,
    10,
  );
  expect(rankByEase(fitted, halved, slice, 10)).toEqual({
    ...whole,
    score: whole.score.map((score) => score / 2),
  });
});
