import { policyLabel } from '../engine/policies/policy';
import { gather } from '../engine/runtime/task';
import { isPersonal, labelOf, type Study } from '../engine/study';
import { finding, modelTable, type Finding } from '../engine/tasks/modelTable';
import type { ScoreTable } from '../engine/tasks/tables';
import { counted } from '../engine/wording';
import { formatChange, formatCount, formatInterval } from '../io/write/numbers';
import { meansReport, meansTable, testsTable, type MeansReport } from './scoreTables';
import type { Section, SectionReport } from './section';

function headline(study: Study, { policy }: Finding): string {
  if (policy.kind === 'blend') return 'Serve Blend: a mix of several models’ best items';
  if (policy.kind !== 'plain') return `Serve ${policyLabel(study, policy)}`;
  return isPersonal(policy.model)
    ? `Serve ${labelOf(study, policy.model)}’s lists as they are`
    : 'Serve the popular list: personalizing does not pay here';
}

function evidence(study: Study, found: Finding): string {
  const { policy, measure, change, interval, rivalMean, wins, ties, losses } = found;
  const [best, rival] = [found.best, found.rival].map((model) => labelOf(study, model));
  const reason =
    policy.kind === 'plain'
      ? `${best} is the best single model on validation data, and no reranker, switch or blend reliably beats it there.`
      : `On validation data, ${policyLabel(study, policy)} reliably beats ${best}, the best single model.`;
  const doubt =
    interval[0] > 0
      ? ''
      : interval[1] < 0
        ? ' The test data contradicts that choice.'
        : ' The test data alone cannot tell the two apart.';
  return (
    `${reason} On the test data its ${measure} is ${formatChange(change, rivalMean)} against ${rival} ` +
    `(95 % interval ${formatInterval(interval, rivalMean)}): better for ${counted(wins, 'user')}, worse for ${formatCount(losses)}, and the same for ${formatCount(ties)}.${doubt}`
  );
}

/** Owns up where the models' table shows Blend clearly ahead of the plain list that Auto kept. */
function missedGain({ policy, measure }: Finding, { measures, rows }: ScoreTable): string[] {
  const blend = rows.find((row) => row.policy.kind === 'blend')?.differences?.[measures.indexOf(measure)];
  return policy.kind === 'plain' && blend && blend.interval[0] > 0
    ? [
        'Blend does better on the test data. The smaller validation slice could not show that reliably, and the test data has no say in the choice.',
      ]
    : [];
}

export interface AdviceReport extends SectionReport {
  means: MeansReport;
  scores: ScoreTable;
}

/** What to serve on this data, and every model side by side. */
export const adviceSection: Section<{ found: Finding; table: ScoreTable }, AdviceReport> = {
  numbers: (study) => gather({ found: finding(study), table: modelTable(study) }),
  write(study, { found, table }) {
    const means = meansReport(study, table);
    return {
      heading: headline(study, found),
      paragraphs: [evidence(study, found), ...missedGain(found, table)],
      means,
      tables: [meansTable(means, found.measure, false), testsTable(means, found.measure, false)],
      scores: table,
      json: { auto: { name: policyLabel(study, found.policy), ...found } },
    };
  },
};
