import { range } from 'd3';
import { expect, test } from 'vitest';
import { randomSlice } from '../../testing/tinySlices';
import { assignEvents, assignParts, cutUsers, isHeldOut, isKnown, Part, validation } from './split';

const rows = randomSlice(60, 50, 0.5).ratings;
const whole = { share: 0, length: 0 };
const count = (parts, keep) => parts.filter(keep).length;
const rowsOf = (user) => range(rows.offsets[user], rows.offsets[user + 1]);
const training = (parts, user) => rowsOf(user).filter((row) => isKnown(parts[row], 'test'));

test('a random split is 4:1, validation is a fifth of training, and the seed decides which rows', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => assignParts(rows, { kind: 'random' }, whole, seed));
  const total = rows.item.length;
  expect(count(first, (part) => part === Part.test)).toBe(Math.round(total / 5));
  expect(count(first, (part) => isHeldOut(part, validation))).toBeCloseTo(0.16 * total, -0.5);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('no stage knows a test row, or the rows that it holds out', () => {
  for (const stage of ['test', ...range(5)]) {
    const known = range(Part.unused + 1).filter((part) => isKnown(part, stage));
    expect(known).toEqual(range(5).filter((fold) => fold !== stage));
    expect(known.some((part) => isHeldOut(part, stage))).toBe(false);
  }
});

test('a split by time tests on the latest fifth of each user', () => {
  const time = Float64Array.from(rows.item, (item) => (item * 37) % 50);
  const parts = assignParts(rows, { kind: 'latest', time }, whole, 1);
  for (const user of range(rows.users)) {
    const own = rowsOf(user).sort((a, b) => time[b] - time[a]);
    const tested = own.filter((row) => parts[row] === Part.test);
    expect(tested).toEqual(own.slice(0, Math.round(own.length / 5)));
  }
});

test('Given-N trains on N rows of each user', () => {
  const parts = assignParts(rows, { kind: 'given', count: 7 }, whole, 1);
  expect(new Set(range(rows.users).map((user) => training(parts, user).length))).toEqual(new Set([7]));
});

test('a cut shortens the chosen histories alone, keeps the test set, and nests as it grows', () => {
  const cutTo = (length, share = 0.5) => assignParts(rows, { kind: 'random' }, { share, length }, 1);
  const [full, two, five] = [cutTo(0, 0), cutTo(2), cutTo(5)];
  const chosen = new Set(cutUsers(rows.users, 0.5, 1));
  expect(chosen.size).toBe(30);
  for (const user of range(rows.users)) {
    expect(training(five, user).length).toBe(chosen.has(user) ? 5 : training(full, user).length);
    expect(training(five, user)).toEqual(expect.arrayContaining(training(two, user)));
  }
  expect(five.map((part) => part === Part.test)).toEqual(full.map((part) => part === Part.test));
});

test('the latest split validates on each user’s latest training rows', () => {
  const one = {
    users: 1,
    items: 25,
    offsets: Int32Array.of(0, 25),
    item: new Int32Array(25).map((_, k) => k),
  };
  const time = new Float64Array(25).map((_, row) => 100 - row);
  expect(assignParts(one, { kind: 'latest', time }, whole, 1).join('')).toBe('5555500001111222233334444');
});

test('on a timeline each window is scored from what came before it, and the test from all before the cut', () => {
  const one = { users: 1, items: 1, offsets: Int32Array.of(0, 1), item: Int32Array.of(0) };
  const time = new Float64Array(20).map((_, event) => event);
  const events = { offsets: Int32Array.of(0, 20), value: new Float32Array(20), time, kinds: [] };
  const parts = assignEvents(one, events, { kind: 'time', cut: 16, until: 19 }, whole, 1);
  const picture = (stage) =>
    Array.from(parts, (part) => (isKnown(part, stage) ? 'k' : isHeldOut(part, stage) ? 'H' : '.')).join('');
  expect([2, 1, 0, 'test', 'delivery'].map(picture)).toEqual([
    'kkkkkkkkkkHH........',
    'kkkkkkkkkkkkHH......',
    'kkkkkkkkkkkkkkHH....',
    'kkkkkkkkkkkkkkkkHHH.',
    'kkkkkkkkkkkkkkkkkkkk',
  ]);
});
