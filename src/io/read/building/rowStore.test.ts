import { expect, test } from 'vitest';
import { seeded, shuffle } from '../../../core/random';
import { rowsOf } from '../../../testing/files';
import { assemble } from './buildDataset';
import { RowStore } from './rowStore';

const lengthOf = (user) => 1 + (user % 20);
const rows = Array.from({ length: 2000 }, (_, user) =>
  Array.from({ length: lengthOf(user) }, (_, k) => ({ user: `${user}`, item: `${user + k}`, value: k })),
).flat();

function sample(order, seed) {
  const store = new RowStore(seed, 3000);
  for (const row of order) store.add(row);
  expect(store.columns.user.length).toBeLessThan(4000);
  return assemble(store, { name: 'sample' }).dataset;
}

test('a sample is of whole users, as many as fit, from all over the file', () => {
  const dataset = sample(rows, 1);
  const kept = rows.filter(({ user }) => dataset.userIds.includes(user));
  expect(rowsOf(dataset)).toEqual(kept.map(({ user, item, value }) => `${user} ${item} ${value}`));
  expect(kept.length).toBeLessThanOrEqual(3000);
  expect(kept.length).toBeGreaterThan(3000 - 20);
  const early = dataset.userIds.filter((id) => Number(id) < 1000).length / dataset.userIds.length;
  expect(Math.abs(early - 0.5)).toBeLessThan(0.1);
});

test('the seed picks the sample, and the order of the rows does not', () => {
  expect(sample(shuffle([...rows], seeded(1)), 1)).toEqual(sample(rows, 1));
  expect(sample(rows, 2).userIds).not.toEqual(sample(rows, 1).userIds);
});
