import { range } from 'd3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sliceOf } from '../../testing/tinySlices';
import { scoreLists, topLists } from '../policies/topLists';
import { scoredUsers, scorerFor } from './measures';

const letters = 'abcdefghij';
const listOf = (text) => Array.from(text, (letter) => letters.indexOf(letter));
const heldOutOf = (...users) =>
  sliceOf(users.map((stars) => Array.from(letters, (item) => stars[item] ?? null)));
const score = (measure, stars, list) => scorerFor(measure, heldOutOf(stars))(0, listOf(list));

test.each([
  ['P@1', { a: 5 }, 'abcde', 1],
  ['P@5', { a: 5 }, 'abcde', 0.2],
  ['P@5', { a: 5 }, 'a', 0.2],
  ['P@5', { a: 3 }, 'abcde', 0],
  ['Recall@5', { a: 5 }, 'abcde', 1],
  ['NDCG@2', { a: 5, b: 5, c: 5 }, 'abc', 1],
  ['NDCG@2', { a: 5, b: 5 }, 'a', 0.6131],
  ['NDCG@2', { a: 5, b: 4 }, 'ba', 1],
  ['PaperNDCG@2', { a: 5, b: 4 }, 'ba', 0.6835],
  ['MAP@5', { a: 5, c: 5, j: 5 }, 'abcde', (1 + 2 / 3) / 3],
  ['MRR@5', { c: 5, d: 5 }, 'abcde', 1 / 3],
  ['MRR@2', { c: 5 }, 'abcde', 0],
  ['MRR', { j: 5 }, letters, 0.1],
  ['NoHit@2', { c: 5 }, 'abcde', 1],
])('%s of %o for the list %s', (measure, stars, list, expected) => {
  expect(score(measure, stars, list)).toBeCloseTo(expected, 4);
});

test('an empty list scores 0, and a user with nothing liked is skipped', () => {
  const heldOut = heldOutOf({ a: 5 }, { a: 5 }, { a: 1 });
  const served = topLists(3, 1, (user) => (user === 1 ? [] : [0]));
  expect([...scoredUsers(heldOut)]).toEqual([0, 1]);
  expect([...scoreLists(served, heldOut, ['P@1'])[0]]).toEqual([1, 0]);
});

test('Rank Hit counts every strict preference, and ppref those that touch the top', () => {
  const pairs = {
    offsets: Int32Array.of(0, 5),
    item: Int32Array.from(listOf('addbc')),
    other: Int32Array.from(listOf('cbeae')),
    value: Float32Array.of(1, 1, 1, 1, 0.5),
  };
  expect(scorerFor('ppref@2', { pairs })(0, listOf('abcde'))).toBeCloseTo(1 / 3, 12);
  expect(scorerFor('RankHit', { pairs })(0, listOf('abcde'))).toBe(0.5);
});

test('moving a liked item up never lowers a score, and no score leaves 0 to 1', () => {
  const measures = ['P@3', 'Recall@3', 'MAP@3', 'NDCG@3', 'MRR@3'];
  const rankings = fc.shuffledSubarray(range(10), { minLength: 10 });
  fc.assert(
    fc.property(fc.subarray(letters.split(''), { minLength: 1 }), rankings, (liked, list) => {
      const heldOut = heldOutOf(Object.fromEntries(liked.map((item) => [item, 5])));
      const last = list.findLast((item) => liked.includes(letters[item]));
      const better = [last, ...list.filter((item) => item !== last)];
      for (const scorer of measures.map((measure) => scorerFor(measure, heldOut))) {
        const levels = [0, scorer(0, list), scorer(0, better) + 1e-12, 1 + 2e-12];
        expect(levels).toEqual(levels.toSorted((a, b) => a - b));
      }
    }),
    { seed: 1 },
  );
});
