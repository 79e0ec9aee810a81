import { greatest } from 'd3';
import type { Measure } from '../core/measures/measures';
import { pairedTP } from '../core/measures/significanceTests';
import { differences, meanOf, significance } from '../core/measures/statistics';
import { forecastOf } from '../core/plan/forecast';
import { mixOf, placesAt } from '../core/plan/mixes';
import { segments } from '../engine/data/segments';
import { proposedB } from '../engine/plan/auto';
import { plane, type Plane } from '../engine/plan/plane';
import { hasPrices, salesOf } from '../engine/plan/worth';
import { mainMeasureOf } from '../engine/protocols/protocolOf';
import { all, defineStep, gather, partOf } from '../engine/runtime/task';
import { modelTable } from '../engine/scores/modelTable';
import { policyLabel } from '../engine/scores/policy';
import { cohort, type Cohort } from '../engine/scores/scores';
import { distinctPolicies, rowFor, type ScoreTable } from '../engine/scores/tables';
import { settingsFile } from '../engine/settings/settingsFile';
import { followsPaper, type Choice, type Study } from '../engine/study';
import { toCsv } from '../io/write/table';
import { describeCohort, meansReport, meansTable, testsTable, type MeansReport } from './scoreTables';
import { advises, text, type Block, type Download, type Section, type SectionReport } from './section';

/** Owns up where a row of the table is ahead of Auto. */
function runnerUp(study: Study, { measures, rows }: ScoreTable): string {
  const k = measures.indexOf(mainMeasureOf(study));
  const best = greatest(rows, ({ scores }) => meanOf(scores[k]))!;
  const lead = differences(best.scores[k], rows.find(({ policy }) => policy.kind === 'auto')!.scores[k]);
  if (meanOf(lead) <= 0) return '';
  const margin = pairedTP(lead) < significance ? 'more than chance' : 'no more than chance';
  return ` ${policyLabel(study, best.policy)} is ahead of it on the test data, by ${margin}. Choosing by the test data would leave nothing to judge the choice on.`;
}

/** What Auto stated for each user, before the test. */
const statedBy = defineStep(
  'forecasts of auto',
  ({ plane, b }: { plane: Plane; b: number }) =>
    (user: number) =>
      'mixes' in plane ? forecastOf(placesAt(mixOf(plane.mixes, user), b), plane.calibration) : undefined,
);

/** A line for each scored user and each policy of some tables, with their segments and, on Auto's line, what was stated. */
export const perUserFile = (study: Study, tables: MeansReport[]): Download => ({
  label: 'Each user’s scores',
  name: 'per-user.csv',
  async make(engine) {
    const every = tables.flatMap(({ rows }) => rows);
    const rows = distinctPolicies(every.map(({ policy }) => policy)).map((policy) => rowFor(every, policy)!);
    const auto = rows.map(({ policy }) => policy).find((policy) => policy.kind === 'auto');
    const priced = hasPrices(study)
      ? rows.filter(({ policy }) => policy.kind === 'plain' || policy === auto)
      : [];
    const { users, facets, forecast, sales } = await engine.get(
      gather({
        users: partOf(cohort(study, 'test'), 'users'),
        facets: segments(study),
        sales: all(priced.map(({ policy }) => salesOf(study, policy))),
        forecast:
          auto && !followsPaper(study)
            ? statedBy({ plane: plane(study), b: auto.choice.b ?? proposedB(study) })
            : undefined,
      }),
    );

    return toCsv({
      columns: [
        'user',
        'policy',
        ...tables[0].measures,
        'expected',
        'sd',
        'fewer',
        ...(priced.length ? ['sales'] : []),
        ...facets.map(({ name }) => `by ${name}`),
      ],
      rows: Array.from(users).flatMap((user, k) =>
        rows.map((row) => {
          const { policy, name, cells } = row;
          const stated = policy === auto ? forecast?.(user) : undefined;
          return [
            study.dataset.userIds[user],
            name,
            ...cells.map(({ scores }) => scores[k]),
            ...(stated ? [stated.expected, stated.sd, stated.fewer] : ['', '', '']),
            ...(priced.length ? [sales[priced.indexOf(row)]?.[k] ?? ''] : []),
            ...facets.map((facet) => facet.labels[facet.binOf[user]] ?? ''),
          ];
        }),
      ),
    });
  },
});

export interface TableReport extends SectionReport {
  means: MeansReport;
}

export const testsBlock = (id: string, means: MeansReport, measure: Measure): Block => ({
  kind: 'table',
  id: `${id}-tests`,
  title: 'Tests, wins and losses',
  folded: true,
  table: (exact) => testsTable(means, measure, exact),
});

/** What every table of scores shows: its means, its tests, and what it takes to check it elsewhere. */
export function scoreBlocks(id: string, means: MeansReport, choice: Choice): Block[] {
  const { study } = means;
  const measure = mainMeasureOf(study);
  const settings: Download = {
    label: 'The settings, for the command line',
    name: 'settings.json',
    make: async () => settingsFile(study, choice),
  };
  return [
    { kind: 'table', id, title: `Table of ${id}`, table: (exact) => meansTable(means, measure, exact) },
    testsBlock(id, means, measure),
    { kind: 'downloads', files: [perUserFile(study, [means]), settings] },
  ];
}

/** The models' lists side by side. */
export const modelsSection: Section<{ table: ScoreTable; scored: Cohort; choice: Choice }, TableReport> = {
  id: 'models',
  title: 'The models',
  level: 'detail',
  applies: advises,
  numbers: (study, { b, rule, ...request }) =>
    gather({
      table: modelTable(study, { b, rule, ...request }),
      scored: cohort(study, 'test'),
      choice: { b, rule },
    }),
  write(study, { table, scored, choice }) {
    const means = meansReport(study, table);
    const blocks = [
      ...scoreBlocks('models', means, choice),
      text(
        `Auto is the plan at its b, before any veto.${runnerUp(study, table)} ${describeCohort(scored)}`,
        'aside',
      ),
    ];
    return { means, blocks: scored.users.length ? blocks : [] };
  },
};
