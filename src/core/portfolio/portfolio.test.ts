import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { toleranceForMean } from '../../testing/toleranceForMean';
import reference from '../../testing/reference/portfolio.json';
import { seeded } from '../random';
import { leastEigenvalue, shrinkCorrelation } from './correlation';
import { greedyOrder } from './greedy';
import { dot, momentsOf, quadraticUtility } from './moments';
import { packPortfolios, unpackPortfolio } from './packed';
import { frontierPoint, optimumAt, rankingAt, swapsOf, weightsAt } from './path';
import { buildPortfolio } from './portfolio';
import { solvePath } from './solve';
import { caseOf, ruleNames, rules } from './switch';

describe.each(reference.cases)('reference case %#', (item) => {
  const path = solvePath(item, false);

  test('minimum variance and frontier', () => {
    const [{ g, h, mean, slope }] = path.segments;
    expectClose(g, item.minimumVariance.weights);
    expectClose(Object.values(frontierPoint(path, 0)), [
      item.minimumVariance.mean,
      item.minimumVariance.variance,
    ]);
    for (const point of item.frontier) {
      const t = (point.mean - mean) / slope;
      expectClose(
        g.map((base, k) => base + h[k] * t),
        point.weights,
      );
      expectClose(frontierPoint(path, t).variance, point.variance);
    }
  });

  test.each(item.optima)('optimum, long-only and Greedy at b = $b', (optimum) => {
    const { b } = optimum;
    expectClose(weightsAt(path, b), optimum.weights);
    expectClose(Object.values(optimumAt(path, b)), [optimum.mean, optimum.variance]);
    expectClose(weightsAt(solvePath(item, true), b), optimum.longOnlyWeights, 1e-6);
    expect(greedyOrder(item.mu, (i, j) => item.covariance[i][j], b)).toEqual(optimum.greedyOrder);
  });

  test.each(item.optima)('Eq. 8 and 19 as printed at b = $b', ({ b }) => {
    const [theta1, theta2] = item.theta;
    const target = (1 - b * theta2) / (2 * b * theta1);
    const precision = inverse(new Matrix(item.covariance)).to2DArray();
    const ones = item.mu.map(() => 1);
    const [toOnes, toMu] = [ones, item.mu].map((vector) => precision.map((row) => dot(row, vector)));
    const [x, y, z] = [dot(ones, toOnes), dot(ones, toMu), dot(item.mu, toMu)];
    const printed = ones.map(
      (_, k) => ((z - y * target) * toOnes[k] + (x * target - y) * toMu[k]) / (x * z - y * y),
    );
    expectClose(optimumAt(path, b).mean, target);
    expectClose(weightsAt(path, b), printed);
  });
});

test.each(reference.cases.filter((item) => item.swaps))('reference swap points %#', (item) => {
  const path = solvePath(item, false);
  const expected = item.swaps.toSorted((one, other) => one.b - other.b);
  expect(swapsOf(path).map((swap) => swap.items)).toEqual(expected.map((swap) => swap.items));
  expectClose(
    swapsOf(path).map((swap) => swap.b),
    expected.map((swap) => swap.b),
  );
});

describe('laws', () => {
  // Rewards come in whole stars, so that ties for the best item are common.
  const problems = fc.tuple(fc.integer(), fc.integer({ min: 1, max: 8 })).map(([seed, n]) => {
    const rng = seeded(seed);
    const loadings = Array.from({ length: n }, () => Array.from({ length: n + 2 }, () => rng.normal()));
    const covariance = loadings.map((one) => loadings.map((other) => dot(one, other)));
    const shares = loadings.map(() => rng.float() ** 4);
    const total = shares.reduce((sum, share) => sum + share);
    const mu = loadings.map(() => 1 + rng.int(5));
    return { mu, covariance, rival: shares.map((share) => share / total), b: 10 ** (4 * rng.float() - 3) };
  });
  const holds = (law) => fc.assert(fc.property(problems, fc.boolean(), law), { seed: 1, numRuns: 400 });

  test('weights sum to 1, give the stated moments, and no feasible weights beat them', () =>
    holds((problem, longOnly) => {
      const path = solvePath(problem, longOnly);
      const weights = weightsAt(path, problem.b);
      const optimum = optimumAt(path, problem.b);
      expectClose(
        weights.reduce((sum, weight) => sum + weight),
        1,
      );
      expectClose(Object.values(momentsOf(problem, weights)), Object.values(optimum), 1e-7);
      const nearby = weights.map((weight, k) => 0.999 * weight + 0.001 * problem.rival[k]);
      expect(quadraticUtility(momentsOf(problem, nearby), problem.b)).toBeLessThanOrEqual(
        quadraticUtility(optimum, problem.b) + 1e-8,
      );
    }));

  test('long-only items at weight zero rank by marginal utility', () =>
    holds((problem) => {
      const path = solvePath(problem, true);
      const weights = weightsAt(path, problem.b);
      const marginal = rankingAt(path, problem.b).map(
        (item) => problem.mu[item] - 2 * problem.b * dot(problem.covariance[item], weights),
      );
      expectClose(
        marginal,
        marginal.toSorted((a, b) => b - a),
      );
    }));

  test('a reward leads back to its optimum', () =>
    holds((problem, longOnly) => {
      const path = solvePath(problem, longOnly);
      const { mean } = optimumAt(path, problem.b);
      expectClose(frontierPoint(path, toleranceForMean(path, mean)).mean, mean);
    }));
});

describe('edge cases at b = 1', () => {
  const diagonal = (mu, [first, second]) =>
    solvePath(
      {
        mu,
        covariance: [
          [first, 0],
          [0, second],
        ],
      },
      false,
    );

  test('equal means give a frontier of one point', () => {
    const path = diagonal([4, 4], [1, 3]);
    expectClose(weightsAt(path, 1), [0.75, 0.25]);
    expect(optimumAt(path, 1e-6)).toEqual(optimumAt(path, 1e6));
  });

  test('negative means', () => {
    expectClose(weightsAt(diagonal([-1, -2], [1, 1]), 1), [0.75, 0.25]);
    expectClose(optimumAt(diagonal([-1, -2], [1, 1]), 1).mean, -1.25);
  });

  test('one riskless item gives a straight frontier', () => {
    const path = diagonal([3, 4], [0, 1]);
    expectClose(weightsAt(path, 1), [0.5, 0.5]);
    for (const t of [0.2, 3])
      expectClose(frontierPoint(path, t).mean - 3, Math.sqrt(frontierPoint(path, t).variance));
    expect(rankingAt(path, 1)).toEqual([0, 1]);
  });

  test('perfectly correlated twins have no optimum, and a list of them is repaired', () => {
    expect(
      solvePath(
        {
          mu: [4, 3],
          covariance: [
            [1, 1],
            [1, 1],
          ],
        },
        false,
      ),
    ).toBeUndefined();
    const repaired = buildPortfolio([0, 1], { mu: [4, 3], sigma: [1, 1], correlation: () => 1 }, false);
    expectClose(repaired.shrinkage, 0.01);
  });

  test('impossible correlations are shrunk just enough', () => {
    const { correlation, shrinkage } = shrinkCorrelation([
      [1, 0.9, 0.9],
      [0.9, 1, -0.9],
      [0.9, -0.9, 1],
    ]);
    expectClose([shrinkage, leastEigenvalue(correlation)], [0.45, 0.01]);
  });

  test('equal portfolios tie, and every rule personalizes', () => {
    const moments = { mean: 4, variance: 1 };
    expect(caseOf(moments, moments)).toBe('tie');
    for (const name of ruleNames) expect(rules[name].choose(moments, moments, 1)).toBe('personalized');
  });
});

test('the rules follow Eq. 21–25', () => {
  const [bold, safe] = [
    { mean: 4.3, variance: 0.25 },
    { mean: 4, variance: 0.01 },
  ];
  const choices = (personalized, popular) =>
    ruleNames.map((name) => rules[name].choose(personalized, popular, 1));
  expect(caseOf(bold, safe)).toBe('personalized-riskier');
  expect(caseOf(safe, bold)).toBe('popular-riskier');
  expect(choices(bold, safe)).toEqual(['personalized', 'popular', 'popular', 'personalized', 'personalized']);
  expect(choices({ mean: 3, variance: 1 }, safe)).toEqual(Array(5).fill('popular'));
});

test('packing keeps every portfolio', () => {
  const estimates = { mu: [4, 3, 3.5], sigma: [1, 0.2, 0.5], correlation: () => 0.3 };
  const portfolio = buildPortfolio([7, 2, 9], estimates, true);
  const packed = packPortfolios(200, true, (user) => (user % 2 ? portfolio : undefined));
  const unpacked = unpackPortfolio(packed, 199);
  expect(unpackPortfolio(packed, 198)).toBeUndefined();
  expect([Array.from(unpacked.items), unpacked.covariance]).toEqual([[7, 2, 9], portfolio.covariance]);
  for (const b of [0.1, 1, 10]) expect(weightsAt(unpacked.path, b)).toEqual(weightsAt(portfolio.path, b));
});
