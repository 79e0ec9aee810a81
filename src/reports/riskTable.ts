import { format } from 'd3';
import { directionOf, type Measure } from '../core/measures/measures';
import { riskMeasures, risksOf, type Risks } from '../core/measures/riskMeasures';
import { formatScore } from '../core/numbers';
import { isUpperBound } from '../engine/scores/policy';
import { rowFor } from '../engine/scores/tables';
import type { MeansReport } from './scoreTables';
import type { Block } from './section';

/** The risk-sensitive measures of a table's rows, upper bounds aside. */
export function riskRows(
  { measures, rows, baseline }: MeansReport,
  measure: Measure,
  alpha: number,
): (Risks & { name: string })[] {
  const k = measures.indexOf(measure);
  // They take more to be better, so a share of misses becomes one of hits.
  const gains = ({ cells: { [k]: cell } }: MeansReport['rows'][number]) =>
    directionOf(measure) > 0 ? cell.scores : cell.scores.map((miss) => 1 - miss);
  const real = rows.filter(({ policy }) => !isUpperBound(policy));
  const risks = risksOf(real.map(gains), gains(rowFor(rows, baseline.policy)!), alpha);
  return real.map(({ name }, line) => ({ name, ...risks[line] }));
}

export const describeRisks = (alpha: number, baseline: string): string =>
  `With α = ${alpha}, a loss counts 1 + α times. URisk is the mean gain over ${baseline}, and TRisk is that over its standard error: beyond ±2, it is more than chance. ZRisk and GeoRisk set each policy against all, so they change with the policies compared. Higher is better.`;

const formats = { URisk: formatScore, TRisk: format('.2f'), ZRisk: format('.1f'), GeoRisk: formatScore };

export const riskBlock = (id: string, report: MeansReport, measure: Measure, alpha: number): Block => ({
  kind: 'table',
  id: `${id}-risk-alpha-${alpha}`,
  title: 'Risk-sensitive measures',
  table: (exact) => ({
    columns: ['Policy', ...riskMeasures],
    rows: riskRows(report, measure, alpha).map((row) => [
      row.name,
      ...riskMeasures.map((name) => (row[name] === null ? '' : exact ? row[name] : formats[name](row[name]))),
    ]),
    note: `Of ${measure}. ${describeRisks(alpha, report.baseline.label)} ${report.basis}`,
  }),
});
