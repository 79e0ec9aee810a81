import { describe, expect, test } from 'vitest';
import { eventsOfUser } from '../../core/data/history';
import { indices, itemsOf, rowCount } from '../../core/data/sparse';
import { evenlySpaced } from '../../core/hits/sample';
import { listOf } from '../../core/models/model';
import { mixOf, ownCount, servedAt } from '../../core/plan/mixes';
import { inlineEngine, studyOf } from '../../testing/engine';
import { read } from '../../testing/files';
import { seeded } from '../../core/random';
import { known, parts } from '../data/slices';
import { popularLists } from './lists';
import { mixes } from './mixes';
import { whatIf } from './whatIf';

/** Synthetic: two tastes, with repeats. The user "late" comes after every cut, and so has no history on a timeline. */
async function logWith(columns, cells) {
  const rng = seeded(3);
  const rows = Array.from({ length: 2400 }, (_, k) => {
    const user = rng.int(80);
    return [user, 30 * (user % 2) + rng.int(1 + rng.int(40)), ...cells(rng, 1.6e9 + 1000 * k)];
  });
  const late = ['late', 0, ...cells(rng, 1.6e9 + 2.4e6)];
  return (await read([`user,item,${columns}`, ...rows, late].join('\n'))).dataset;
}
const rated = () => logWith('rating,timestamp', (rng, time) => [1 + rng.int(5), time]);
const shop = () => logWith('event,timestamp', (rng, time) => [rng.int(3) ? 'view' : 'purchase', time]);
const itemsAt = (found, b) => servedAt(mixOf(found.mixes, 0), b).map(({ holder }) => holder.item);

describe.each([
  ['ratings on a random split', rated, { split: 'random' }],
  ['plays without times', () => logWith('plays', (rng) => [1 + rng.int(90)]), { baseline: 'average' }],
  ['ratings on a timeline', rated, { split: 'time', baseline: 'pop' }],
  ['a shop with kinds', shop, { split: 'time' }],
  ['a shop with a rule', shop, { split: 'time', constraints: { exclude: ['0', '1', '31'] } }],
  ['a shop with repeats', shop, { split: 'time', repeats: true, n: 8 }],
])('%s', (_, data, settings) => {
  const engine = inlineEngine();

  test('the whole history gives exactly the plan’s chances and handovers', async () => {
    const study = studyOf(await data(), settings);
    const planned = await engine.get(mixes(study, 'test'));
    expect(planned.b.length).toBeGreaterThan(80);
    for (const user of evenlySpaced(indices(study.dataset.userIds.length), 20))
      expect(mixOf((await engine.get(whatIf(study, user, {}))).mixes, 0)).toEqual(mixOf(planned, user));
  });
});

test('no history gives the popular list, and an added like brings that taste', async () => {
  const [engine, study] = [inlineEngine(), studyOf(await rated(), { split: 'time' })];
  const { userIds, itemIds } = study.dataset;
  const popular = [...listOf(await engine.get(popularLists(study, 'test')), userIds.indexOf('late'), 5)];
  expect(itemsAt(await engine.get(whatIf(study, 0, { first: 0 })), 0.01)).toEqual(popular);

  for (const [added, odd] of [
    [['1', '2', '3'], false],
    [['41', '42', '43', 'no such item'], true],
  ]) {
    const found = await engine.get(whatIf(study, 0, { first: 0, added }));
    const ids = itemsAt(found, 0.01).map((item) => itemIds[item]);
    expect(ownCount(servedAt(mixOf(found.mixes, 0), 0.01))).toBeGreaterThan(0);
    expect(ids.filter((id) => added.includes(id) || Number(id) >= 30 !== odd)).toEqual([]);
  }
});

test('a history is cut by time, a struck event is gone, and the plan’s own data stays', async () => {
  const [engine, study] = [inlineEngine(), studyOf(await shop(), { split: 'time' })];
  const before = structuredClone(await engine.get(known(study, 'test')));
  const events = eventsOfUser(study.dataset, await engine.get(parts(study)), 5);
  expect(events.known.at(-1).time).toBeLessThan(events.heldOut[0].time);
  const [a, b, c] = events.known;
  const found = await engine.get(whatIf(study, 5, { first: 3, struck: [b.id] }));
  expect(new Set(itemsOf(found.known.ratings, 0))).toEqual(new Set([a.item, c.item]));
  expect(rowCount(before.ratings, 5)).toBeGreaterThan(3);
  expect(await engine.get(known(study, 'test'))).toEqual(before);
});

test('a model that keeps only its lists refuses', async () => {
  const study = studyOf(await rated(), { model: 'itemknn' });
  await expect(inlineEngine().get(whatIf(study, 0, {}))).rejects.toThrow('needs Blend');
});
