import { range, sum } from 'd3';
import { expect, test } from 'vitest';
import { findRow } from '../../core/data/sparse';
import { listOf } from '../../core/models/model';
import { demoDataset } from '../../io/demo';
import { inlineEngine, studyOf } from '../../testing/engine';
import { known } from '../data/slices';
import { lists } from '../plan/lists';
import { comparedModels, plainPolicy } from '../scores/plain';
import { rowOf } from '../scores/tables';
import { beyondRows, varietyAlongB } from './beyondAccuracy';
import { exposures } from './exposure';
import { explanations } from './reasons';

const engine = inlineEngine();
const demo = demoDataset();
const time = Float64Array.from(demo.ratings.item, (item, row) => (row * 7919 + item) % 1000);
const quick = { tune: false, bpr: { epochs: 2 }, ials: { iterations: 1 } };
const study = studyOf(demo, { ...quick, split: 'random' });
// The first users and items arrive after the cut, which shifts every index.
demo.ratings.item.forEach((item, row) => (item < 3 || row < demo.ratings.offsets[2]) && (time[row] = 999));
const timed = studyOf({ ...demo, time, fingerprint: 'timed' }, { ...quick, split: 'time' });

test.each([
  ['ease', study],
  ['itemknn', study],
  ['recent', timed],
  ['itemknn', timed],
])(
  'the contributions of %s come from the user’s likes, largest first, and sum to its score',
  async (model, on) => {
    const [served, { likes }] = await Promise.all(
      [lists(on, 'test', model), known(on, 'test')].map((task) => engine.get(task)),
    );
    for (const user of range(2, 200, 17)) {
      const found = await engine.get(explanations(on, model, user));
      listOf(served, user, 5).forEach((item, rank) => {
        const { kind, reasons, rest } = found.get(item);
        const values = reasons.map(({ value }) => value);
        expect(kind).toBe('contributions');
        expect((sum(values) + rest) / served.score[user * served.depth + rank]).toBeCloseTo(1, 4);
        expect(values).toEqual(values.toSorted((a, b) => b - a));
        expect(reasons.filter((reason) => findRow(likes, user, reason.item) < 0)).toEqual([]);
      });
    }
  },
);

test('other models get similarities, and a popular list or a cold user no reason but popularity', async () => {
  const kinds = async (...asked) =>
    new Set([...(await engine.get(explanations(...asked))).values()].map(({ kind }) => kind));
  expect(await kinds(study, 'bpr', 5)).toEqual(new Set(['similarities']));
  expect(await kinds(study, 'pop', 5)).toEqual(new Set(['popularity']));
  expect(await kinds(timed, 'recent', 0)).toEqual(new Set(['popularity']));
});

test('the items, the caution plot and the tables agree about a model', async () => {
  const policy = plainPolicy('ease');
  const [{ values }] = await engine.get(beyondRows(study, [policy]));
  const { scores } = await engine.get(rowOf(study, 'test', policy, ['P@5', 'NDCG@5']));
  const { candidates, models } = await engine.get(exposures(study, 'ease'));
  const [{ shown, hits, fair }] = models;
  expect(shown.filter(Boolean).length / candidates.length).toBe(values.Coverage);
  expect(sum(hits)).toBeCloseTo(5 * sum(scores[0]), 9);
  expect(sum(fair)).toBeCloseTo(sum(shown), 6);

  const { along, plain } = await engine.get(varietyAlongB(study));
  const point = plain[comparedModels(study).indexOf('ease')];
  expect([point.coverage, point.diversity]).toEqual([values.Coverage, values.Diversity]);
  expect(point.accuracy).toBeCloseTo(sum(scores[1]) / scores[1].length, 12);
  expect(along.at(-1).accuracy).toBeLessThan(along[0].accuracy);
}, 60_000);
