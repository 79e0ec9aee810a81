import { range, rollups } from 'd3';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { listed, pairsSlice } from '../../testing/tinyPairs';
import { randomSlice, sliceOf } from '../../testing/tinySlices';
import { seeded } from '../random';
import { comparisonsOf } from './comparisons';
import { sweep } from './descend';
import { winShares } from './winShares';

const lowFirst = ([a, b, outcome]) => (a < b ? [a, b, outcome] : [b, a, 1 - outcome]);
const sorted = (pairs) => pairs.map((pair) => lowFirst(pair).join()).sort((a, b) => a.localeCompare(b));

test.each([0, 1, 2, 3, 4, 7, 8])('%i ratings give every pair once, won by the higher', (count) => {
  const stars = range(count).map((item) => 1 + ((item * 2) % 3));
  const wanted = range(count).flatMap((b) =>
    range(b).map((a) => [a, b, stars[a] === stars[b] ? 0.5 : +(stars[a] > stars[b])]),
  );
  expect(sorted(listed(comparisonsOf(sliceOf([[...stars, null]]), 100, seeded(1)), 0))).toEqual(
    sorted(wanted),
  );
});

test('a capped sample repeats no pair, uses all items equally, and depends on the seed', () => {
  const slice = sliceOf([range(20).map((item) => 1 + (item % 5))]);
  const [one, other] = [1, 2].map((seed) => listed(comparisonsOf(slice, 60, seeded(seed)), 0));
  expect(new Set(sorted(one)).size).toBe(60);
  const uses = rollups(
    one.flatMap(([a, b]) => [a, b]),
    (group) => group.length,
    (item) => item,
  );
  expect(uses.map(([, count]) => count)).toEqual(Array(20).fill(6));
  expect(sorted(other)).not.toEqual(sorted(one));
});

test('stated comparisons join those from ratings, and escape the cap', () => {
  const slice = { ...pairsSlice('a>b c>b a=c'), ratings: sliceOf([[1, 5, null]]).ratings };
  expect(sorted(listed(comparisonsOf(slice, 1, seeded(1)), 0))).toEqual([
    '0,1,0',
    '0,1,1',
    '0,2,0.5',
    '1,2,0',
  ]);
});

test('an epoch visits every comparison once', () => {
  const comparisons = comparisonsOf(randomSlice(30, 40, 0.3), 70, seeded(1));
  const visited = range(30).map(() => []);
  sweep(comparisons, (user, ...pair) => visited[user].push(pair), seeded(2));
  expect(visited.map(sorted)).toEqual(range(30).map((user) => sorted(listed(comparisons, user))));
});

test('each user shares out one vote among the items that won', () => {
  expectClose(winShares(pairsSlice('a>b a>c b=c d>a', 'b>a').pairs), [0.5, 1.125, 0.125, 0.25]);
});
