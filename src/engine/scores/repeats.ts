import { deviation, mean, range } from 'd3';
import { meanOf } from '../../core/measures/statistics';
import { Refusal } from '../../core/refusal';
import { all, defineStep, Task } from '../runtime/task';
import { vary, type Study } from '../study';
import type { Policy } from './policy';
import { rowsOf, type ScoreRow } from './tables';

/** A row's mean on each measure. */
export interface RowMeans {
  policy: Policy;
  means: number[];
}

/** Keeps the means alone, so that a run's per-user scores need not outlive it. */
export const meansOf = defineStep('means', ({ rows }: { rows: ScoreRow[] }): RowMeans[] =>
  rows.map(({ policy, scores }) => ({ policy, means: scores.map(meanOf) })),
);

export interface RepeatedRow extends RowMeans {
  /** The standard deviation between seeds, on each measure. */
  spreads: number[];
}

const overSeeds = defineStep('over seeds', ({ runs }: { runs: RowMeans[][] }): RepeatedRow[] =>
  runs[0].map((row, line) => {
    const series = row.means.map((_, k) => runs.map((run) => run[line].means[k]));
    return {
      ...row,
      means: series.map((values) => mean(values)!),
      spreads: series.map((values) => deviation(values) ?? 0),
    };
  }),
);

/** The same rows for `count` seeds, from the study's own upward. A seed decides the split as well as the models. */
export function repeated(study: Study, count: number, policies: Policy[]): Task<RepeatedRow[]> {
  if (study.imports.length && study.settings.split !== 'fold')
    throw new Refusal('Another seed makes another split, which the imported models were not trained on.');
  const runs = range(count).map((k) => vary(study, { seed: study.settings.seed + k }));
  return overSeeds({ runs: all(runs.map((run) => meansOf({ rows: rowsOf(run, 'test', policies) }))) });
}
