import { expect, test } from 'vitest';
import { riskMeasures, risksOf } from './riskMeasures';

// The first is the baseline. Every system misses for the third user.
const systems = [
  [0.2, 0.5, 0, 0.4, 0.1, 0],
  [0.6, 0.3, 0, 0.4, 0.5, 0.2],
  [1, 0, 0, 0.9, 0, 0.3],
].map((scores) => Float64Array.from(scores));

// From NumPy, with scipy.stats.ttest_1samp for TRisk and scipy.stats.norm for GeoRisk.
test.each([
  [0, 1, [0.1333333333, 1.3483997249, 0.2594454323, 0.4152289534]],
  [0, 2, [0.1666666667, 0.8811342211, -0.2913328902, 0.4198017197]],
  [1, 1, [0.1, 0.8075728531, -0.1115954431, 0.405207932]],
  [1, 2, [0.0666666667, 0.2586303001, -1.3566453484, 0.3879925994]],
  [5, 1, [-0.0333333333, -0.1363354708, -1.595758945, 0.3629210545]],
  [5, 2, [-0.3333333333, -0.5870178345, -5.6178951812, 0.2529893414]],
])('at α = %d, system %d has the measures that were worked out elsewhere', (alpha, system, expected) => {
  const risks = risksOf(systems, systems[0], alpha)[system];
  expect(riskMeasures.map((name) => risks[name])).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

test('the baseline has no TRisk, and a table without a hit has no NaN', () => {
  expect(risksOf(systems, systems[0], 1)[0]).toMatchObject({ URisk: 0, TRisk: null });
  const none = new Float64Array(3);
  expect(risksOf([none, none], none, 1)[1]).toEqual({ URisk: 0, TRisk: null, ZRisk: 0, GeoRisk: 0 });
});
