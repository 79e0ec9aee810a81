import { expect, test } from 'vitest';
import { shapeOf } from '../../figures/parts/Mark';
import { read } from '../../testing/files';

const pairsOf = (bins) => bins.map(({ label, count }) => [label, count]);

test('counts values, histories and the tail', async () => {
  const { dataset } = await read('u,a,5\nu,b,3\nu,c,5\nu,d,1\nv,a,5\nw,a,3\nw,b,3');
  const { values, histories, medianHistory, tail, topTenth } = shapeOf(dataset);
  expect(pairsOf(values)).toEqual([
    ['1', 1],
    ['3', 3],
    ['5', 3],
  ]);
  expect(pairsOf(histories)).toEqual([
    ['1', 1],
    ['2–3', 1],
    ['4–7', 1],
  ]);
  expect([medianHistory, [...tail], topTenth]).toEqual([2, [3, 2, 1, 1], 3 / 7]);
});

test('a continuous scale is cut into even bins that lose no row', async () => {
  const { dataset } = await read(
    Array.from({ length: 201 }, (_, at) => `u${at % 67},i${at % 3},${at / 10 - 10}`).join('\n'),
  );
  expect(shapeOf(dataset).values.map(({ count }) => count)).toEqual([...Array(19).fill(10), 11]);
});
