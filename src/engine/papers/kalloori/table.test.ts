import { cross, range } from 'd3';
import { describe, expect, test } from 'vitest';
import { kallooriSection } from '../../../reports/kalloori';
import { openPaths } from '../../../api/files';
import { divideUsers } from './givenN';
import { modelOf } from '../../../core/models/builtIn';
import { seeded } from '../../../core/random';
import { buildDataset } from '../../../io/read/building/buildDataset';
import { readDataset } from '../../../io/read/readDataset';
import { inlineEngine, studyOf } from '../../../testing/engine';
import { read } from '../../../testing/files';
import { noRealData, realData } from '../../../testing/realData';
import { twoCamps } from '../../../testing/tinyPairs';
import { findJob } from '../../jobs';

import { Engine } from '../../runtime/engine';
import { switchPortfolios } from '../zhang/portfolios';
import { givenTable, givenTables } from './table';

const kalloori = (dataset, patch) => studyOf(dataset, { preset: 'kalloori', ...patch });
const named = (rows) => Object.fromEntries(rows.map((row) => [row.name, row.measures]));
const figures = async (study) =>
  named(kallooriSection.write(study, await inlineEngine().get(givenTable(study))).json.rows);

function csvOf(rows) {
  const lines = rows.map(({ user, item, other, value }) => [user, item, other, value].join());
  return { 'pairs.csv': ['user,item1,item2,outcome', ...lines].join('\n') };
}

const rng = seeded(1);
const rated = range(30).flatMap((user) =>
  range(25).flatMap((item) =>
    rng.float() < 0.6 ? { user: `${user}`, item: `${item}`, value: 1 + rng.int(5) } : [],
  ),
);
const ratings = buildDataset(rated, { name: 'ratings' });
const camps = buildDataset(twoCamps(30, 7), { name: 'camps' });

test('swapping the items of any rows, with the outcome flipped, changes no result', async () => {
  const rows = twoCamps(20, 6);
  const swapped = rows.map((row) =>
    rng.int(2) ? row : { ...row, item: row.other, other: row.item, value: 1 - row.value },
  );
  const [plain, mixed] = await Promise.all(
    [rows, swapped].map(async (file) => {
      const study = kalloori((await read(csvOf(file))).dataset);
      return Promise.all(
        [givenTable(study), switchPortfolios(study, 'test')].map((task) => inlineEngine().get(task)),
      );
    }),
  );
  expect(mixed).toEqual(plain);
});

test('where tastes are opposed every personal method beats POP, and the printed loss is below chance', async () => {
  const { POP, 'CPR (printed loss)': printed, ...personal } = await figures(kalloori(camps));
  expect(Object.keys(personal)).toEqual(['CPR', 'MFP', 'NN-GK', 'NN-EDRC']);
  for (const { RankHit } of Object.values(personal)) expect(RankHit).toBeGreaterThan(POP.RankHit + 0.15);
  expect(printed.RankHit).toBeLessThan(0.5);
});

describe.each([
  ['ratings', ratings, 'ratings', (value) => 6 - value],
  ['comparisons', camps, 'pairs', (value) => 1 - value],
])('with the test %s turned upside down', (_, dataset, part, reverse) => {
  const groups = divideUsers(dataset[part], 5, 1);

  /** Every score that each method gives in each repeat, with the test data of `users` reversed. */
  async function scoresWith(users) {
    const scores = {};
    const engine = new Engine(async (name, input, progress) => {
      const result = (await findJob(name))(input, progress);
      if (name === 'slice' && !input.known) {
        const { offsets, value } = result[part];
        for (const user of users)
          for (const row of range(offsets[user], offsets[user + 1])) value[row] = reverse(value[row]);
        result.likes = (await findJob('slice'))({
          ...input,
          data: { ...input.data, [part]: result[part] },
          parts: new Uint8Array(value.length),
          known: true,
        }).likes;
      }
      if (name === 'rankingScores') {
        const { fit, scorer } = modelOf(input.model);
        const ranker = scorer(fit(input.trial.known, input.parameters, seeded(input.seed), progress));
        scores[`${input.model} ${input.parameters.loss} ${input.seed}`] = Array.from(input.users, (user) => {
          const own = new Float64Array(dataset.itemIds.length);
          ranker(user, own);
          return own;
        });
      }
      return result;
    });
    return { scores, rows: (await engine.get(givenTable(kalloori(dataset)))).rows };
  }

  test('no ranking moves if it is the reported users’, and some do if it is the tuning users’', async () => {
    const [plain, reported, tuning] = await Promise.all([[], groups.reported, groups.tuning].map(scoresWith));
    expect(reported.rows).not.toEqual(plain.rows);
    expect(reported.scores).toEqual(plain.scores);
    expect(tuning.scores).not.toEqual(plain.scores);
  });
});

describe('what cannot be run is refused at once', () => {
  test('an N that leaves nobody to test', () => {
    expect(() => givenTable(kalloori(camps, { given: 21 }))).toThrow(/Choose a smaller N/);
  });

  test('plain likes', () => {
    const likes = { ...ratings, scale: { feedback: 'likes', min: 1, max: 1 } };
    expect(() => givenTable(kalloori(likes))).toThrow(/holds only likes/);
  });

  test('too many comparisons', () => {
    const many = buildDataset(
      cross(range(2000), range(70), (user, item) => ({ user: `${user}`, item: `${item}`, value: item % 5 })),
      { name: 'many' },
    );
    expect(() => givenTable(kalloori(many, { given: 65 }))).toThrow(
      /4,000,000 comparisons, and the limit is 3,000,000/,
    );
  });

  test('but a curve keeps the values of N that can', async () => {
    const tables = await inlineEngine().get(givenTables(kalloori(camps), [2, 21]));
    expect(tables.map(({ given }) => given)).toEqual([2]);
  });
});

describe.skipIf(noRealData)('on real data', () => {
  const open = async (name) => (await readDataset(await openPaths([realData(name)]), {})).dataset;

  test('CPR reaches the paper’s figures on MovieLens 100K at Given-5', async () => {
    const { CPR } = await figures(kalloori(await open('ml-100k.zip'), { given: 5 }));
    expect(CPR['MAP@10']).toBeGreaterThanOrEqual(0.03);
    expect(CPR.MRR).toBeGreaterThanOrEqual(0.431);
    expect(CPR['Recall@10']).toBeGreaterThanOrEqual(0.064);
    expect(CPR.RankHit).toBeGreaterThanOrEqual(0.58);
  });

  test('CPR orders the cars at Given-10', async () => {
    const { CPR } = await figures(kalloori(await open('cars/prefs1.csv'), { given: 10 }));
    expect(CPR.RankHit).toBeGreaterThanOrEqual(0.76);
  });
});
