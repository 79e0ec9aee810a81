import { range } from 'd3';
import { expect, test } from 'vitest';
import { Part } from '../../core/data/split';
import { seeded, shuffle } from '../../core/random';
import { demoDataset } from '../../io/demo';
import { buildDataset, withFingerprint } from '../../io/read/building/buildDataset';
import { automatic, inlineEngine, studyOf } from '../../testing/engine';
import { rowsOf } from '../../testing/files';
import { parts } from '../data/slices';
import { adaptiveB, listPortfolios, switchPortfolios } from '../papers/zhang/portfolios';
import { ruleCheck } from '../papers/zhang/ruleCheck';
import { zhangTable } from '../papers/zhang/table';
import { papersMethod } from '../protocols/protocol';
import { gather, partOf } from '../runtime/task';
import { vary } from '../study';
import { autoLists, proposedB } from './auto';
import { valuation } from './hits';
import { lists } from './lists';
import { mixes } from './mixes';

/** The demo's first 200 users. */
const demo = buildDataset(
  rowsOf(demoDataset())
    .map((row) => row.split(' '))
    .filter(([user]) => Number(user) <= 200)
    .map(([user, item, value]) => ({ user, item, value: Number(value) })),
  { name: 'part' },
);
const quick = {
  bpr: { epochs: 8, factors: 16 },
  ials: { factors: 8, iterations: 3 },
  pmf: { iterations: 4 },
  greedyCovariance: 'latent',
};

/** The demo with the ratings of one `Part` dealt out again among its rows. */
async function permuted(part) {
  const roles = await inlineEngine().get(parts(studyOf(demo, quick)));
  const rows = range(roles.length).filter((row) => roles[row] === part);
  const value = demo.ratings.value.slice();
  shuffle(Int32Array.from(rows), seeded(1)).forEach((from, k) => (value[rows[k]] = demo.ratings.value[from]));
  return withFingerprint({ ...demo, ratings: { ...demo.ratings, value } });
}

/** Everything that is served, weighted or chosen; and the scores, which alone may see the test data. */
async function outcome(dataset) {
  const study = studyOf(dataset, quick);
  const paper = vary(study, papersMethod);
  const engine = inlineEngine();
  const decided = await engine.get(
    gather({
      portfolios: switchPortfolios(paper, 'test'),
      greedy: listPortfolios(paper, 'test', 'bpr', 5, 'Greedy'),
      ownB: adaptiveB(paper),
      advice: ruleCheck(paper, 3, 'Lin'),
      regression: partOf(valuation(study, 'test'), 'model'),
      mixes: mixes(study, 'test'),
      average: lists(study, 'test', 'average'),
      blend: lists(study, 'test', 'blend'),
      b: proposedB(study),
      auto: autoLists(study, 'test', automatic),
    }),
  );
  const scores = await engine.get(zhangTable(paper, 3));
  return Object.fromEntries(
    Object.entries({ ...decided, scores }).map(([name, value]) => [name, JSON.stringify(value)]),
  );
}

const changed = (before, after) => Object.keys(before).filter((name) => before[name] !== after[name]);

test('permuting the test ratings changes the scores alone; permuting the validation ratings changes the rest', async () => {
  const before = await outcome(demo);
  expect(changed(before, await outcome(await permuted(Part.test)))).toEqual(['scores']);
  // The grid of b is coarse, so it may well stay.
  const expected = Object.keys(before).filter((name) => name !== 'b');
  expect(changed(before, await outcome(await permuted(0)))).toEqual(expect.arrayContaining(expected));
});
