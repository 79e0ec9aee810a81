import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { deviation, sum } from 'd3';
import { differences, lossesWeighted, meanOf } from './statistics';

export const riskMeasures = ['URisk', 'TRisk', 'ZRisk', 'GeoRisk'] as const;

/** TRisk is null where every user's difference is the same, as for the baseline itself. */
export type Risks = Record<(typeof riskMeasures)[number], number | null>;

export const alphaProblem = (alpha: number | null): string | undefined =>
  typeof alpha === 'number' && alpha >= 0 && alpha <= 1000 ? undefined : 'α must be a number from 0 to 1000.';

/**
 * Risk-sensitive measures of each system, from each user's score, with losses times 1 + α.
 *
 * Against the baseline, URisk is the mean difference, and TRisk is that over its standard error (Dinçer, Macdonald
 * and Ounis 2014). Against all systems, a score x is expected to be e = (its system's total)(its user's total) /
 * (the grand total); ZRisk sums (x − e) / √e, and GeoRisk is √(mean score · Φ(ZRisk / users)) (the same, 2016). A user
 * for whom every system scores 0 adds nothing to ZRisk, and still counts.
 */
export function risksOf(systems: Float64Array[], baseline: Float64Array, alpha: number): Risks[] {
  const users = baseline.length;
  const userTotals = baseline.map((_, user) => sum(systems, (scores) => scores[user]));
  const grandTotal = sum(userTotals);
  return systems.map((scores) => {
    const changes = lossesWeighted(differences(scores, baseline), alpha);
    const error = (deviation(changes) ?? 0) / Math.sqrt(users);
    const share = grandTotal && sum(scores) / grandTotal;
    const residuals = scores.map((score, user) => {
      const expected = share * userTotals[user];
      return expected && (score - expected) / Math.sqrt(expected);
    });
    const ZRisk = sum(lossesWeighted(residuals, alpha));
    return {
      URisk: meanOf(changes),
      TRisk: error ? meanOf(changes) / error : null,
      ZRisk,
      GeoRisk: Math.sqrt(meanOf(scores) * normalCdf(ZRisk / users, 0, 1)),
    };
  });
}
