import { writeFile } from 'node:fs/promises';
import { Refusal } from '../core/refusal';
import { describeFinding, describeMissedGain, describeSwitching } from '../engine/findings';
import { printedZhang, zhangCaveat, type Printed } from '../engine/printedZhang';
import {
  describeCohort,
  meansTable,
  perUserTable,
  recommendationsTable,
  repeatsTable,
  tableKey,
  testsTable,
} from '../engine/reports';
import type { Engine } from '../engine/runtime/engine';
import { all } from '../engine/runtime/task';
import { labelOf, resolvedSettings, type Study } from '../engine/study';
import { autoLists, deliveryStage } from '../engine/tasks/auto';
import { defaultB } from '../engine/tasks/contests';
import { repeated } from '../engine/tasks/experiments';
import { blendB, comparedModels, finding, modelRows, modelTable } from '../engine/tasks/modelTable';
import { remarks } from '../engine/tasks/remarks';
import {
  cohort,
  joinRows,
  mainMeasureOf,
  meanOf,
  measuresOf,
  modelRow,
  tested,
  zhangRows,
  type Table,
} from '../engine/tasks/tables';
import { toCsv, toText } from '../io/write/table';
import { evaluatePairwise } from './evaluatePairwise';
import { withEngine } from './nodeEngine';
import { openStudy, type StudyFlags } from './openStudy';
import type { Output } from './output';

export interface EvaluateFlags extends StudyFlags {
  perUser?: string;
  recommendations?: string;
  asScored?: boolean;
  repeats?: number;
}

type Opened = Awaited<ReturnType<typeof openStudy>>;

/** Every policy's accuracy on the test data; on a Given-N split, Kalloori and Li's comparison. */
export async function evaluate(paths: string[], flags: EvaluateFlags): Promise<Output> {
  const opened = await openStudy(paths, flags);
  const { study, settings, models } = opened;
  const asksForPolicies =
    models.some((model) => model !== 'cpr') ||
    flags.perUser ||
    flags.recommendations ||
    flags.repeats ||
    flags.adaptive;
  if (settings.preset === 'kalloori' && asksForPolicies) {
    throw new Refusal(
      'The kalloori preset compares the paper’s own methods over five splits, so it takes no other --model, and no --per-user, --recommendations, --repeats or --adaptive.',
    );
  }
  return withEngine(flags.workers, async (engine) => {
    if (settings.split !== 'given' || asksForPolicies) return evaluatePolicies(engine, opened, flags);
    const { json, text } = await evaluatePairwise(study, engine);
    return {
      json: { ...json, settings: resolvedSettings(study, settings.b, settings.rule) },
      text,
      warnings: [],
    };
  });
}

function rowsAsJson({ measures, rows, baseline, comparisons }: Table, printed?: Printed) {
  const byMeasure = <T>(value: (k: number) => T) =>
    Object.fromEntries(measures.map((measure, k) => [measure, value(k)]));
  return rows.map(({ name, scores, upperBound }) => ({
    name,
    measures: byMeasure((k) => meanOf(scores[k])),
    ...(upperBound && { upperBound }),
    ...(printed && { printed: byMeasure((k) => printed.value(name, measures[k])) }),
    ...(comparisons.has(name) && {
      against: baseline,
      comparisons: byMeasure((k) => comparisons.get(name)![k]),
    }),
  }));
}

const onceEach = <T extends { name: string }>(rows: T[]) =>
  rows.filter((row, k) => rows.findIndex(({ name }) => name === row.name) === k);

async function evaluatePolicies(
  engine: Engine,
  { study, settings, models }: Opened,
  flags: EvaluateFlags,
): Promise<Output> {
  const { dataset } = study;
  const scored = await engine.get(cohort(study, 'test'));
  if (!scored.users.length)
    throw new Refusal('No user has a liked item in the test data, so nothing can be scored.');
  const b = settings.b ?? (await engine.get(defaultB(study)));
  // The paper's protocol weakens BPR on purpose, so it is no ground for choosing what to serve.
  const paperOnly = settings.preset === 'zhang';
  const switchRows = (run: Study) =>
    joinRows([zhangRows(run, b), ...models.map((model) => modelRow(run, 'test', model))]);
  const switching = tested(study, switchRows(study), labelOf(settings.model));
  const tables = await engine.get(
    all(paperOnly ? [switching] : [modelTable(study, blendB(study, b)), switching]),
  );
  const found = paperOnly ? undefined : await engine.get(finding(study));
  const everyRow = (run: Study) =>
    paperOnly ? switchRows(run) : joinRows([modelRows(run, blendB(run, b)), switchRows(run)]);
  const repeats = flags.repeats ? await engine.get(repeated(study, flags.repeats, everyRow)) : undefined;

  const [measures, measure, printed] = [measuresOf(study), mainMeasureOf(study), printedZhang(study)];
  if (flags.perUser)
    await writeFile(
      flags.perUser,
      toCsv(perUserTable(dataset, scored, measures, onceEach(tables.flatMap(({ rows }) => rows)))),
    );
  if (flags.recommendations)
    await writeFile(
      flags.recommendations,
      toCsv(
        recommendationsTable(
          dataset,
          await engine.get(autoLists(study, flags.asScored ? 'test' : deliveryStage(study))),
          settings.n,
        ),
      ),
    );

  const show = (table: Table) => [
    toText(meansTable(table, false, printed)),
    tableKey(table),
    toText(testsTable(table, measure, false)),
  ];
  const byMeasure = (values: number[]) => Object.fromEntries(measures.map((name, k) => [name, values[k]]));
  const text = [
    `${dataset.name}: ${describeCohort(scored)}`,
    ...(found
      ? [
          `${Object.values(describeFinding(found)).join('. ')} ${describeMissedGain(found, tables[0])}`.trim(),
          ...show(tables[0]),
        ]
      : []),
    `At b = ${b}. ${describeSwitching(study, tables.at(-1)!, measure)}${printed ? ` In brackets: Zhang et al.’s ${printed.source}.` : ''}`,
    ...show(tables.at(-1)!),
    ...(repeats
      ? [
          `Mean ± standard deviation over ${flags.repeats} seeds, from ${settings.seed}:`,
          toText(repeatsTable(measures, repeats, false)),
        ]
      : []),
  ];
  return {
    json: {
      ...scored,
      users: scored.users.length,
      rows: onceEach(tables.flatMap((table) => rowsAsJson(table, printed))),
      auto: found,
      repeats: repeats?.map(({ name, means, spreads }) => ({
        name,
        measures: byMeasure(means),
        deviations: byMeasure(spreads),
      })),
      settings: resolvedSettings(study, b, settings.rule),
    },
    text: text.join('\n\n'),
    warnings: [
      ...(await engine.get(remarks(study, paperOnly ? models : comparedModels(study)))),
      ...(paperOnly ? [zhangCaveat] : []),
    ],
  };
}
