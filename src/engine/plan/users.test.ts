import { cross, mean, range } from 'd3';
import { expect, test } from 'vitest';
import { scoredUsers } from '../../core/measures/measures';
import { listOf } from '../../core/models/model';
import { optScores, trackOptima } from '../../core/policies/optima';
import { caseAt, portfoliosOf } from '../../core/policies/userCase';
import { cases } from '../../core/portfolio/switch';
import { demoDataset } from '../../io/demo';
import { readDataset } from '../../io/read/readDataset';
import { automatic, inlineEngine, studyOf } from '../../testing/engine';
import { filesOf } from '../../testing/files';
import { examples } from '../papers/zhang/examples';
import { optPolicy, zhangTable } from '../papers/zhang/table';
import { papersMethod } from '../protocols/protocol';
import { modelTable } from '../scores/modelTable';
import { plainPolicy } from '../scores/plain';
import { cohort } from '../scores/scores';
import { rowOf, rowsOf } from '../scores/tables';
import { userIndex } from '../study';
import { lists } from './lists';
import { plane } from './plane';

const csv = (rows) => ['user,item,rating', ...rows].join('\n');

async function studyFrom(train, test, settings) {
  const files = filesOf({ 'train.csv': csv(train), 'test.csv': csv(test) });
  return studyOf((await readDataset(files, { test: 'test.csv' })).dataset, settings);
}

/** User 10 has rated all six items, 20 two of them, and 30 one that they disliked; 40 is only in the test set. */
const few = (settings) =>
  studyFrom(
    [...Array.from('abcdef', (item, k) => `10,${item},${5 - (k % 3)}`), '20,a,5', '20,b,4', '30,c,1'],
    ['20,c,5', '20,unseen,5', '30,a,5', '40,a,4'],
    settings,
  );

test('a user is found by id, never by position', async () => {
  const { dataset } = await few();
  expect(userIndex(dataset, '20')).toBe(1);
  expect(() => userIndex(dataset, '1')).toThrow('No such user');
});

test.each(['bpr', 'ease', 'ials', 'itemknn', 'cpr'])(
  '%s serves users with all, few or no ratings',
  async (model) => {
    const [engine, study] = [inlineEngine(), await few({ model, estimator: 'paper' })];
    const { portfolios } = await engine.get(plane(study));
    const ids = ({ items }) => Array.from(items, (item) => study.dataset.itemIds[item]);
    const [full, short, displeased, cold] = range(4).map((user) => portfoliosOf(portfolios, user));
    expect(full).toBeUndefined();
    expect(ids(short.personalized).map(String).sort()).toEqual(['c', 'd', 'e', 'f']);
    expect(caseAt(short, 1).personalized.weights.every(Number.isFinite)).toBe(true);
    for (const userPortfolios of [displeased, cold])
      expect(ids(userPortfolios.personalized)).toEqual(ids(userPortfolios.popular));
    expect([...portfolios.fallback]).toEqual([0, 0, 1, 1]);
    const { takesPopular } = trackOptima(portfolios)(1);
    expect([takesPopular.Dom[3], caseAt(cold, 1).choices.Dom]).toEqual([1, 'popular']);
    expect(await engine.get(cohort(study, 'test'))).toMatchObject({ skipped: 1, cold: 1, fallback: 2 });
  },
);

test('every table is finite on so few users, with more factors than items', async () => {
  const [engine, study] = [inlineEngine(), await few({ adaptive: true })];
  for (const table of [zhangTable(study, 1), modelTable(study, automatic)]) {
    const { rows } = await engine.get(table);
    const numbers = [
      ...rows.flatMap(({ scores }) => scores.flatMap((values) => [...values])),
      ...rows
        .flatMap(({ differences }) => differences ?? [])
        .flatMap(({ relative, ...plain }) => Object.values({ ...plain, ...relative }))
        .flat(),
    ];
    expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
  }
});

test('a learning rate of a million is reported, and gives no ranking', async () => {
  const study = await few({ bpr: { rate: 1e6 } });
  await expect(inlineEngine().get(lists(study, 'test', 'bpr'))).rejects.toThrow(/diverged at epoch \d+/i);
});

test('among ten equal scores, the liked item is first once in ten', async () => {
  const train = cross(['p', 'q'], range(10), (user, item) => `${user},${item},5`);
  const precisions = [];
  for (const liked of range(10)) {
    const study = await studyFrom([...train, 'u,other,5'], [`u,${liked},5`]);
    const served = await inlineEngine().get(lists(study, 'test', 'pop'));
    precisions.push(Number(listOf(served, 2)[0] === liked));
  }
  expect(mean(precisions)).toBeCloseTo(0.1, 12);
});

test('by Zhang’s method the demo has all four cases at its default b, and the optima agree with each user’s own case', async () => {
  const [engine, study] = [inlineEngine(), studyOf(demoDataset(), papersMethod)];
  const { portfolios, heldOut } = await engine.get(plane(study));
  const clearest = await engine.get(examples(study, portfolios.defaultB));
  const optimaAt = trackOptima(portfolios, { heldOut, measures: ['NDCG@5'] });
  const optima = optimaAt(portfolios.defaultB);
  for (const kind of cases) expect(optima.cases[clearest[kind][0]]).toBe(kind);
  const own = optima.cases.map((_, user) => caseAt(portfoliosOf(portfolios, user), portfolios.defaultB));
  expect(own.map((found) => found.case)).toEqual(optima.cases);
  expect(own.map(({ choices }) => Number(choices.Lin === 'popular'))).toEqual([...optima.takesPopular.Lin]);
  const [personal, popular] = await engine.get(rowsOf(study, 'test', ['bpr', 'pop'].map(plainPolicy)));
  expect(mean(personal.scores[0])).toBeGreaterThan(mean(popular.scores[0]));
});

test.each([false, true])(
  'optima that follow a drag score as lists ranked afresh do (long-only: %s)',
  async (longOnly) => {
    const study = studyOf(demoDataset(), { ...papersMethod, longOnly, bpr: { epochs: 10 } });
    const engine = inlineEngine();
    const { portfolios, heldOut } = await engine.get(plane(study));
    const measures = ['NDCG@5', 'PaperNDCG@3', 'NoHit@3'];
    const optimaAt = trackOptima(portfolios, { heldOut, measures });
    for (const b of range(40).map((step) => portfolios.defaultB * 100 ** Math.sin(step / 3))) {
      const optima = optimaAt(b);
      for (const policy of ['personalized', 'popular', 'Quad']) {
        const followed = measures.map((measure) => optScores(optima, policy, measure, scoredUsers(heldOut)));
        const { scores } = await engine.get(rowOf(study, 'test', optPolicy(policy, b), measures));
        expect(followed.join()).toBe(scores.join());
      }
    }
  },
);
