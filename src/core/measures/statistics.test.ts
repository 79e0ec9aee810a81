import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import reference from '../../testing/reference/statistics.json';
import { seeded } from '../random';
import { bootstrapIntervals, compareAll, holm } from './statistics';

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
    { wins: 0, ties: 3, losses: 0, change: 0, interval: [0, 0], wilcoxonP: 1, pairedTP: 1, uRisk: 0 },
  ]);
});

test('Holm multiplies by the hypotheses left and never reorders', () => {
  expectClose(holm([0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
});

test('the bootstrap interval of a fair coin is the normal one', () => {
  const flips = Float64Array.from({ length: 2500 }, (_, k) => k % 2);
  expectClose(bootstrapIntervals([flips], seeded(1))[0], [0.5 - 0.0196, 0.5 + 0.0196], 0.003);
});
