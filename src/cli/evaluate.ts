import { writeFile } from 'node:fs/promises';
import { Refusal } from '../core/refusal';
import { printedZhang, zhangCaveat } from '../engine/printedZhang';
import { describeCohort, meansTable, perUserTable, tableKey, testsTable } from '../engine/reports';
import { labelOf, resolvedSettings } from '../engine/study';
import { defaultB } from '../engine/tasks/contests';
import { remarks } from '../engine/tasks/remarks';
import { cohort, joinRows, mainMeasureOf, meanOf, modelRow, tested, zhangRows } from '../engine/tasks/tables';
import { toCsv, toText } from '../io/write/table';
import { withEngine } from './nodeEngine';
import { openStudy, type StudyFlags } from './openStudy';
import type { Output } from './output';

export interface EvaluateFlags extends StudyFlags {
  perUser?: string;
  recommendations?: string;
}

/** Every policy's accuracy on the test data. */
export async function evaluate(paths: string[], flags: EvaluateFlags): Promise<Output> {
  const { study, settings, models } = await openStudy(paths, flags);
  return withEngine(flags.workers, async (engine) => {
    const scored = await engine.get(cohort(study, 'test'));
    if (!scored.users.length)
      throw new Refusal('No user has a liked item in the test data, so nothing can be scored.');
    const b = settings.b ?? (await engine.get(defaultB(study)));
    const rows = joinRows([zhangRows(study, b), ...models.map((model) => modelRow(study, 'test', model))]);
    const table = await engine.get(tested(study, rows, labelOf(settings.model)));
    if (flags.perUser)
      await writeFile(flags.perUser, toCsv(perUserTable(study.dataset, scored, table.measures, table.rows)));
    const printed = printedZhang(study);
    const byMeasure = <T>(value: (k: number) => T) =>
      Object.fromEntries(table.measures.map((measure, k) => [measure, value(k)]));
    return {
      json: {
        ...scored,
        users: scored.users.length,
        rows: table.rows.map(({ name, scores, upperBound }) => ({
          name,
          measures: byMeasure((k) => meanOf(scores[k])),
          upperBound: upperBound || undefined,
          printed: printed && byMeasure((k) => printed.value(name, table.measures[k])),
          comparisons: table.comparisons.has(name)
            ? byMeasure((k) => table.comparisons.get(name)![k])
            : undefined,
        })),
        settings: resolvedSettings(study, b, settings.rule),
      },
      text: [
        describeCohort(scored),
        toText(meansTable(table, false, printed)),
        tableKey(table),
        toText(testsTable(table, mainMeasureOf(study), false)),
      ].join('\n\n'),
      warnings: [
        ...(await engine.get(remarks(study, models))),
        ...(settings.preset === 'zhang' ? [zhangCaveat] : []),
      ],
    };
  });
}
