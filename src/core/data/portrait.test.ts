import { sum } from 'd3';
import { expect, test } from 'vitest';
import { read } from '../../testing/files';
import { portraitOf } from './portrait';

const pairsOf = (bins) => bins.map(({ label, count }) => [label, count]);

test('counts values, histories and the tail', async () => {
  const { dataset } = await read('u,a,5\nu,b,3\nu,c,5\nu,d,1\nv,a,5\nw,a,3\nw,b,3');
  const { values, histories, items, liked, density, ...timed } = portraitOf(dataset, { liked: 4 }, 0);
  expect(pairsOf(values)).toEqual([
    ['1', 1],
    ['3', 3],
    ['5', 3],
  ]);
  expect(pairsOf(histories.bins)).toEqual([
    ['1', 1],
    ['2–3', 1],
    ['4–7', 1],
  ]);
  expect([histories.median, [...items.count], items.share]).toEqual([2, [3, 2, 1, 1], 3 / 7]);
  expect([liked.share, density]).toEqual([3 / 7, 7 / 12]);
  expect(timed).toMatchObject({ activity: undefined, turnover: undefined, later: undefined });
});

test('a continuous scale is cut into even bins that lose no row', async () => {
  const { dataset } = await read(
    Array.from({ length: 201 }, (_, at) => `u${at % 67},i${at % 3},${at / 10 - 10}`).join('\n'),
  );
  expect(portraitOf(dataset, { liked: 5 }, 0).values.map(({ count }) => count)).toEqual([
    ...Array(19).fill(10),
    11,
  ]);
});

test('only the goal repeats or is a later hit, and two lines of one order are one occasion', async () => {
  const rows = ['u,a,view,1', 'u,a,purchase,2', 'u,a,purchase,2', 'u,a,purchase,6', 'u,b,purchase,7'];
  const log = [...rows, 'v,a,view,8', 'v,a,purchase,9', 'v,c,view,9'];
  const { dataset } = await read(['user,item,event,time', ...log].join('\n'));
  const { repeats, later, activity } = portraitOf(dataset, { liked: 1, goals: [1] }, 5);
  expect(repeats.share).toBe(1 / 4);
  expect(later).toMatchObject({ counts: [1, 1, 1, 0], toNewItems: 1 / 3, byNewUsers: 1 / 3 });
  expect(activity.byKind.map((counts) => sum(counts))).toEqual([3, 5]);
});
