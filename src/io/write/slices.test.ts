import { expect, test } from 'vitest';
import { Part } from '../../core/data/split';
import { read, rowsIn, rowsOf } from '../../testing/files';
import { sliceCsv } from './slices';

test.each([
  'user;item;rating\n=u;a, b;-9.95\n=u;007;0\n-3;"""q""";4\nv;@x;1',
  'user,item1,item2,outcome\nu,a,b,1\nu,a,c,0.5\nu,b,c,0\nv,a,b,0',
])('slices read back as the rows that they were cut from: %j', async (text) => {
  const { dataset } = await read(text);
  const all = rowsOf(dataset);
  const parts = Uint8Array.of(0, 3, Part.test, Part.unused);
  const slice = (name) => rowsIn([...sliceCsv(dataset, parts, name)].join(''));
  expect(await Promise.all(['train', 'fit', 'validation', 'test'].map(slice))).toEqual([
    all.slice(0, 2),
    [all[1]],
    [all[0]],
    [all[2]],
  ]);
});
