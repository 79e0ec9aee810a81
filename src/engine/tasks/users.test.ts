import { cross, mean, range } from 'd3';
import { expect, test } from 'vitest';
import { listOf } from '../../core/models/model';
import { scoredUsers } from '../../core/measures/measures';
import { censusTaker, policyScores } from '../../core/policies/census';
import { scoreServed, serveOpt } from '../../core/policies/serve';
import { caseAt, rivalsOf } from '../../core/policies/userCase';
import { cases } from '../../core/portfolio/switch';
import { demoDataset } from '../../io/demo';
import { readDataset } from '../../io/read/readDataset';
import { inlineEngine, studyOf } from '../../testing/engine';
import { filesOf } from '../../testing/files';
import { userIndex } from '../study';
import { groundwork } from './groundwork';
import { lists } from './lists';
import { modelTable } from './modelTable';
import { cohort, modelRow, zhangTable } from './tables';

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
    const [engine, study] = [inlineEngine(), await few({ model })];
    const { contest } = await engine.get(groundwork(study));
    const ids = ({ items }) => Array.from(items, (item) => study.dataset.itemIds[item]);
    const [full, short, displeased, cold] = range(4).map((user) => rivalsOf(contest, user));
    expect(full).toBeUndefined();
    expect(ids(short.personalized).map(String).sort()).toEqual(['c', 'd', 'e', 'f']);
    expect(caseAt(short, 1).personalized.weights.every(Number.isFinite)).toBe(true);
    for (const rivals of [displeased, cold]) expect(ids(rivals.personalized)).toEqual(ids(rivals.popular));
    expect([...contest.fallback]).toEqual([0, 0, 1, 1]);
    expect(await engine.get(cohort(study, 'test'))).toMatchObject({ skipped: 1, cold: 1, fallback: 2 });
  },
);

test('every table is finite on so few users, with more factors than items', async () => {
  const [engine, study] = [inlineEngine(), await few({ adaptive: true })];
  for (const table of [zhangTable(study, 1), modelTable(study, 0.1)]) {
    const { rows, comparisons } = await engine.get(table);
    const numbers = [
      ...rows.flatMap(({ scores }) => scores.flatMap((values) => [...values])),
      ...[...comparisons.values()].flat().flatMap(Object.values).flat(),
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

test('the demo has all four cases at its default b, and the census agrees with each user’s own case', async () => {
  const [engine, study] = [inlineEngine(), studyOf(demoDataset())];
  const { contest, heldOut, examples } = await engine.get(groundwork(study));
  const censusAt = censusTaker(contest, heldOut, ['NDCG@5']);
  const census = censusAt(contest.defaultB);
  for (const kind of cases) expect(census.cases[examples[kind][0]]).toBe(kind);
  const own = census.cases.map((_, user) => caseAt(rivalsOf(contest, user), contest.defaultB));
  expect(own.map((found) => found.case)).toEqual(census.cases);
  expect(own.map(({ choices }) => Number(choices.Lin === 'popular'))).toEqual([...census.takesPopular.Lin]);
  const [[personal], [popular]] = await Promise.all(
    ['bpr', 'pop'].map((model) => engine.get(modelRow(study, 'test', model))),
  );
  expect(mean(personal.scores[0])).toBeGreaterThan(mean(popular.scores[0]));
});

test.each([false, true])(
  'a census that follows a drag scores as lists ranked afresh do (long-only: %s)',
  async (longOnly) => {
    const study = studyOf(demoDataset(), { longOnly, bpr: { epochs: 10 } });
    const { contest, heldOut } = await inlineEngine().get(groundwork(study));
    const measures = ['NDCG@5', 'PaperNDCG@3', 'NoHit@3'];
    const censusAt = censusTaker(contest, heldOut, measures);
    for (const b of range(40).map((step) => contest.defaultB * 100 ** Math.sin(step / 3))) {
      const census = censusAt(b);
      for (const policy of ['personalized', 'popular', 'Quad']) {
        const followed = measures.map((measure) =>
          policyScores(census, policy, measure, scoredUsers(heldOut)),
        );
        expect(followed.join()).toBe(scoreServed(serveOpt(contest, policy, b), heldOut, measures).join());
      }
    }
  },
);
