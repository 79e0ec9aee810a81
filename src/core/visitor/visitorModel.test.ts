import { cross, mean, range, sum } from 'd3';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { openPaths } from '../../api/files';
import { readDataset } from '../../io/read/readDataset';
import { expectClose } from '../../testing/expectClose';
import { afterLoving, genreLovers } from '../../testing/genreLovers';
import { noRealData, realData } from '../../testing/realData';
import { pairsSlice } from '../../testing/tinyPairs';
import { sliceOf, sparseOf, tableOf } from '../../testing/tinySlices';
import { dot } from '../portfolio/moments';
import { silent } from '../progress';
import { seeded } from '../random';
import { principalVectors } from './itemVectors';
import { visitorLists } from './visitor';
import { visitorBeliefFinder } from './visitorBelief';
import { fitVisitorModel } from './visitorModel';

test('item vectors are the singular vectors of the standardised table, and a twin of an anchor shares its place', () => {
  const rng = seeded(5);
  const table = tableOf(30, 6, (_, item) => (item ? rng.int(5) : 1 + rng.int(4)));
  const withTwin = sparseOf(table.map((row) => [...row, 2 * row[3]]));
  const vectors = principalVectors(withTwin, range(6), 3, 'correlation');
  const standardised = new Matrix(table).center('column').scale('column').center('row');
  const axes = new SingularValueDecomposition(standardised).rightSingularVectors.subMatrix(0, 5, 0, 2);
  const products = (rows) => cross(rows, rows, dot);
  expectClose(products(vectors.slice(0, 6)), products(axes.to2DArray()), 1e-6);
  expectClose(vectors[6], vectors[3], 1e-6);
});

test('axes of taste have their variance less that of the first one left out', () => {
  const rng = seeded(7);
  const table = tableOf(40, 6, () => 1 + rng.int(5));
  const vectors = new Matrix(principalVectors(sparseOf(table), range(6), 3, 'covariance'));
  const { diagonal } = new SingularValueDecomposition(new Matrix(table).center('column').center('row'));
  const variances = diagonal.map((value) => value ** 2 / 40);
  expectClose(
    vectors.transpose().mmul(vectors).diag(),
    range(3).map((axis) => variances[axis] - variances[3]),
    1e-6,
  );
});

test('the belief is close to the exact posterior over ordinary visitors and fans', () => {
  const space = { bias: [0.3, 0, -0.2, 0], vectors: [[0.5], [-0.3], [0.1], [-0.6]], prior: { mean: [0] } };
  const fans = [
    { vector: [6], share: 0.2, genre: 7 },
    { vector: [-5], share: 0.1 },
  ];
  const seen = [
    { first: 0, second: 1, outcome: 1 },
    { first: 3, second: 2, outcome: 0 },
  ];
  const score = (item, x) => space.bias[item] + space.vectors[item][0] * x;
  const wins = (one, other, x) => 1 / (1 + Math.exp(score(other, x) - score(one, x)));
  const points = [
    ...range(-6, 6, 0.01).map((x) => [x, (0.7 * 0.01 * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI)]),
    ...fans.map(({ vector, share }) => [vector[0], share]),
  ].map(([x, share]) => [x, share * wins(0, 1, x) * wins(2, 3, x)]);
  const moment = (power) => sum(points, ([x, mass]) => mass * x ** power) / sum(points, ([, mass]) => mass);
  const belief = visitorBeliefFinder({ space, fans })(seen);
  expect(belief.mean[0]).toBeCloseTo(moment(1), 1);
  expect(belief.covariance[0][0] / (moment(2) - moment(1) ** 2)).toBeCloseTo(1, 1);
  expect(belief.genre).toBe(points.at(-2)[1] > sum(points, ([, mass]) => mass) / 2 ? 7 : undefined);
});

test.each(['ratings', 'likes'])(
  'on %s, a lover of one kind gets that kind, with genres or without',
  (feedback) => {
    const rng = seeded(6);
    const kindOf = (item) => item % 5;
    const slice = sliceOf(
      tableOf(200, 60, (user, item) =>
        rng.float() < (kindOf(user) === kindOf(item) ? 0.6 : 0.1) ? 2 + rng.int(4) : null,
      ),
    );
    for (const genres of [undefined, range(60).map((item) => [kindOf(item)])]) {
      const model = fitVisitorModel({ ...slice, feedback }, genres, silent);
      const belief = afterLoving(
        model,
        (item) => kindOf(item) === 3,
        () => 'equal',
      );
      const { personalized } = visitorLists(model.space, belief, model.wellKnown, 5);
      expect(mean(personalized, (item) => kindOf(item) === 3)).toBe(1);
      expect(belief.genre).toBe(genres && 3);
    }
  },
);

test.each([
  ['one comparison', pairsSlice('a>b')],
  ['only ties', pairsSlice('a=b b=c', 'a=c')],
  ['equal ratings', sliceOf(tableOf(3, 4, () => 5))],
])('%s gives a finite belief', (_, slice) => {
  const { mean, covariance } = visitorBeliefFinder(fitVisitorModel(slice, undefined, silent))([
    { first: 0, second: 1, outcome: 1 },
  ]);
  expect([...mean, ...covariance.flat()].filter((value) => !Number.isFinite(value))).toEqual([]);
});

test.skipIf(noRealData)(
  'on ML-100K a genre lover gets 3 of 5 with the genres hidden, and 4 with them',
  async () => {
    const { dataset } = await readDataset(await openPaths([realData('ml-100k.zip')]), {});
    const [{ hidden, known }] = genreLovers(dataset, ['says equal']);
    expect(hidden).toBeGreaterThanOrEqual(3);
    expect(known).toBeGreaterThanOrEqual(4);
  },
);
