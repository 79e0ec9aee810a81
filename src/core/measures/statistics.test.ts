import { mean, range } from 'd3';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import reference from '../../testing/reference/statistics.json';
import { seeded } from '../random';
import { compareAll, holm, wilcoxonP } from './significanceTests';
import { bootstrapMeans, percentileInterval } from './statistics';

const precision = (hits) => Float64Array.from(hits, (count) => count / 5);

test.each(reference.cases)('matches SciPy on case %#', (item) => {
  const contrast = {
    system: precision(item.systemHitsAt5),
    baseline: precision(item.baselineHitsAt5),
    direction: 1,
  };
  const [result] = compareAll([contrast], seeded(1));
  expectClose([result.wilcoxonP / item.wilcoxonP, result.pairedTP / item.pairedTP], [1, 1]);
  expectClose(result.uRisk, item.uRiskAlpha1);
  expect(result.wins).toBe(
    item.systemHitsAt5.filter((hits, user) => hits > item.baselineHitsAt5[user]).length,
  );
  expect(result.wins + result.ties + result.losses).toBe(item.systemHitsAt5.length);
});

test('equal policies are not told apart', () => {
  const scores = precision([1, 2, 3]);
  expect(compareAll([{ system: scores, baseline: scores, direction: 1 }], seeded(1))).toEqual([
    {
      wins: 0,
      ties: 3,
      bothMissed: 0,
      losses: 0,
      change: 0,
      interval: [0, 0],
      relative: { gain: 0, interval: [0, 0] },
      wilcoxonP: 1,
      pairedTP: 1,
      uRisk: 0,
    },
  ]);
});

test('a user for whom both lists missed is told from one for whom both hit', () => {
  const contrast = { system: precision([0, 0, 2, 1]), baseline: precision([0, 0, 2, 0]), direction: 1 };
  expect(compareAll([contrast], seeded(1))[0]).toMatchObject({ wins: 1, ties: 3, bothMissed: 2 });
});

test('Wilcoxon’s test is exact on small samples', () => {
  expect(wilcoxonP(Float64Array.of(0.1, 0.2, 0.3, 0.4, 0.5))).toBe(0.0625);
  // Darwin's maize: 1,352 of the 32,768 patterns of signs are as extreme, or p = 0.04126.
  const maize = Float64Array.of(6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75);
  expect(wilcoxonP(maize)).toBe(1352 / 32768);
  // With all tied, it is the sign test.
  expect(wilcoxonP(Float64Array.of(1, 1, 1, 1, 1, -1, 0))).toBe(14 / 64);
});

test('Holm multiplies by the hypotheses left and never reorders', () => {
  expectClose(holm([0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
});

test('the bootstrap interval of a fair coin is the normal one', () => {
  const flips = Float64Array.from({ length: 2500 }, (_, k) => k % 2);
  expectClose(percentileInterval(bootstrapMeans([flips], seeded(1))[0]), [0.5 - 0.0196, 0.5 + 0.0196], 0.003);
});

test('the interval of a relative gain holds the true one about 95 % of the time', () => {
  // A gain of 150 % over a noisy baseline, where holding the baseline fixed covers about 70 %.
  const covered = range(200).map((seed) => {
    const rng = seeded(seed);
    const [system, baseline] = [0.5, 0.2].map((chance) =>
      Float64Array.from(range(400), () => Number(rng.float() < chance)),
    );
    const [low, high] = compareAll([{ system, baseline, direction: 1 }], rng)[0].relative.interval;
    return Number(low < 1.5 && 1.5 < high);
  });
  expect(mean(covered)).toBeGreaterThan(0.91);
  expect(mean(covered)).toBeLessThan(0.99);
});
