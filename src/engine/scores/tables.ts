import type { Stage } from '../../core/data/split';
import { directionOf, type Measure } from '../../core/measures/measures';
import { compareAll, type Contrast } from '../../core/measures/significanceTests';
import type { Difference } from '../../core/measures/statistics';
import { seeded } from '../../core/random';
import { byLength, mainMeasureOf, measuresOf } from '../protocols/protocolOf';
import { all, defineJob, defineStep, gather, partOf, type Task } from '../runtime/task';
import type { Study } from '../study';
import { isUpperBound, policyId, policyScores, type Policy } from './policy';

/** One policy's results: for each of the table's measures, the score of each scored user. */
export interface ScoreRow {
  policy: Policy;
  scores: Float64Array[];
}

export function rowOf(
  study: Study,
  stage: Stage,
  policy: Policy,
  measures = measuresOf(study),
): Task<ScoreRow> {
  const scored = byLength(study, measures).flatMap((group) => {
    const scores = policyScores(study, stage, policy, group.n, group.measures);
    return group.measures.map((measure, k) => [measure, partOf(scores, k)] as const);
  });
  const byMeasure = new Map(scored);
  return gather({ policy, scores: all(measures.map((measure) => byMeasure.get(measure)!)) });
}

/** Each policy once, in the place where it first comes. */
export const distinctPolicies = (policies: Policy[]): Policy[] => [
  ...new Map(policies.map((policy) => [policyId(policy), policy])).values(),
];

export const rowsOf = (study: Study, stage: Stage, policies: Policy[]): Task<ScoreRow[]> =>
  all(distinctPolicies(policies).map((policy) => rowOf(study, stage, policy)));

export const rowFor = <R extends { policy: Policy }>(rows: R[], policy: Policy): R | undefined =>
  rows.find((row) => policyId(row.policy) === policyId(policy));

export interface TestedRow extends ScoreRow {
  /** From the baseline, by measure. The baseline and the upper bounds have none. */
  differences?: Difference[];
}

export interface ScoreTable {
  measures: Measure[];
  rows: TestedRow[];
  baseline: Policy;
}

type Untested = Omit<ScoreTable, 'rows'> & { rows: ScoreRow[] };

const testable = ({ rows, baseline }: Untested) =>
  rows.filter(({ policy }) => policyId(policy) !== policyId(baseline) && !isUpperBound(policy));

const contrastsOf = defineStep('contrasts', ({ table }: { table: Untested }) => {
  const { scores } = rowFor(table.rows, table.baseline)!;
  return testable(table).flatMap((row) =>
    table.measures.map((measure, k) => ({
      system: row.scores[k],
      baseline: scores[k],
      direction: directionOf(measure),
    })),
  );
});

const withDifferences = defineStep(
  'with differences',
  ({ table, differences }: { table: Untested; differences: Difference[] }): ScoreTable => {
    const [tested, width] = [testable(table), table.measures.length];
    const rows = table.rows.map((row) => {
      const at = tested.indexOf(row) * width;
      return at < 0 ? row : { ...row, differences: differences.slice(at, at + width) };
    });
    return { ...table, rows };
  },
);

const compare = defineJob('compare', (input: { contrasts: Contrast[]; seed: number }) =>
  compareAll(input.contrasts, seeded(input.seed, 'bootstrap')),
);

/** All of a study's comparisons resample the same users, so a difference has one interval wherever it is shown. */
export const compared = (study: Study, contrasts: Task<Contrast[]>): Task<Difference[]> =>
  compare('Testing the differences', { contrasts, seed: study.settings.seed });

/** Compares each policy with the baseline on each measure, with Holm's correction over the whole table. */
export function scoreTable(
  study: Study,
  stage: Stage,
  policies: Policy[],
  baseline: Policy | Task<Policy>,
): Task<ScoreTable> {
  const table = gather({ measures: measuresOf(study), rows: rowsOf(study, stage, policies), baseline });
  const differences = compared(study, contrastsOf({ table }));
  return withDifferences({ table, differences });
}

/** A policy's score for each scored user of the test, on the measure that a report leads with. */
export const mainScores = (study: Study, policy: Policy): Task<Float64Array> =>
  partOf(partOf(rowOf(study, 'test', policy, [mainMeasureOf(study)]), 'scores'), 0);
