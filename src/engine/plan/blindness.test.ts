import { range } from 'd3';
import { expect, test } from 'vitest';
import { Part } from '../../core/data/split';
import { seeded, shuffle } from '../../core/random';
import { demoDataset } from '../../io/demo';
import { buildDataset, withFingerprint } from '../../io/read/building/buildDataset';
import { inlineEngine, studyOf } from '../../testing/engine';
import { rowsOf } from '../../testing/files';
import { gather } from '../runtime/task';
import { vary } from '../study';
import { autoChoice, autoLists } from './auto';
import { adaptiveB, listPortfolios, switchPortfolios } from '../papers/zhang/portfolios';
import { chances } from '../tasks/chance';
import { choicesAlongB } from '../papers/zhang/curves';
import { blendLists, hitModel } from './hits';
import { ruleCheck } from '../papers/zhang/ruleCheck';
import { parts } from '../data/slices';
import { zhangTable } from '../papers/zhang/table';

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
  const learned = vary(study, { estimator: 'learned' });
  const engine = inlineEngine();
  const decided = await engine.get(
    gather({
      portfolios: switchPortfolios(study, 'test'),
      greedy: listPortfolios(study, 'test', 'bpr', 5, 'Greedy'),
      choices: choicesAlongB(study, 3),
      ownB: adaptiveB(study),
      advice: ruleCheck(study, 3, 'Lin'),
      chances: chances(study),
      paperPortfolios: switchPortfolios(vary(study, { estimator: 'paper' }), 'test'),
      regression: hitModel(study),
      learnedPortfolios: switchPortfolios(learned, 'test'),
      learnedChoices: choicesAlongB(learned, 3),
      blend: blendLists(study, 'test', 1),
      auto: autoChoice(study),
      served: autoLists(study),
    }),
  );
  const scores = await engine.get(zhangTable(study, 3));
  return Object.fromEntries(
    Object.entries({ ...decided, scores }).map(([name, value]) => [name, JSON.stringify(value)]),
  );
}

const changed = (before, after) => Object.keys(before).filter((name) => before[name] !== after[name]);

test('permuting the test ratings changes the scores alone; permuting the validation ratings changes the rest', async () => {
  const before = await outcome(demo);
  expect(changed(before, await outcome(await permuted(Part.test)))).toEqual(['scores']);
  // Auto may well keep its policy.
  const expected = Object.keys(before).filter((name) => name !== 'auto');
  expect(changed(before, await outcome(await permuted(0)))).toEqual(expect.arrayContaining(expected));
});
