import { methods } from '../core/pairwise/given/methods';
import type { Cell } from '../core/pairwise/given/summary';
import { describeGiven, givenKey, givenMeans, tunedSettings } from '../engine/pairwiseReports';
import { printedKalloori } from '../engine/printedKalloori';
import type { Engine } from '../engine/runtime/engine';
import type { Study } from '../engine/study';
import { givenTable } from '../engine/tasks/pairwiseGiven';
import { toText } from '../io/write/table';
import type { Output } from './output';

/** The Given-N experiment. The paper's figures stand beside ours where the data is the same. */
export async function evaluatePairwise(study: Study, engine: Engine): Promise<Omit<Output, 'warnings'>> {
  const table = await engine.get(givenTable(study));
  const { measures, rows, ...counts } = table;
  const printed = study.dataset.family === 'ml-100k' ? printedKalloori('ratings', table.given) : undefined;
  const columns = measures.map((measure) => ({ table, measure, printed }));
  return {
    json: {
      ...counts,
      rows: rows.map(({ name, cells, tuned, diverged }) => {
        const byMeasure = (part: keyof Cell) =>
          Object.fromEntries(measures.map((measure) => [measure, cells[measure]?.[part]]));
        const { reconstruction, extra } = methods[name];
        return {
          name,
          measures: byMeasure('mean'),
          deviations: byMeasure('deviation'),
          wilcoxonP: byMeasure('p'),
          printed:
            printed && Object.fromEntries(measures.map((measure) => [measure, printed.value(name, measure)])),
          tuned,
          reconstruction,
          extra,
          diverged: diverged || undefined,
        };
      }),
    },
    text: [
      describeGiven(table),
      // To the left, so that our figures line up whether or not the paper's follow them.
      toText(givenMeans(columns, false), 1 + columns.length),
      printed ? `${givenKey} In brackets: the paper’s ${printed.source}.` : givenKey,
      toText(tunedSettings([table])),
    ].join('\n\n'),
  };
}
