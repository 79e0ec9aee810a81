import { deviation, mean, range } from 'd3';
import { cutUsers } from '../../core/data/split';
import { learnedDefaultB } from '../../core/learned/defaultB';

import { directionOf } from '../../core/measures/measures';
import { Refusal } from '../../core/refusal';
import { all, derive, type Task } from '../runtime/task';
import { isBuiltIn, vary, type Study } from '../study';
import { modelRows } from './modelTable';
import { cohort, joinRows, meanOf, measuresOf, modelRow, optRows, type Row } from './tables';

/** A row's mean on each measure. */
export interface RowMeans extends Omit<Row, 'scores'> {
  means: number[];
}

/** Keeps the means alone, so that a run's per-user scores need not outlive it. */
const meansOf = (rows: Task<Row[]>): Task<RowMeans[]> =>
  derive('means', { rows }, (inputs) =>
    inputs.rows.map(({ scores, ...row }) => ({ ...row, means: scores.map(meanOf) })),
  );

export interface RepeatedRow extends RowMeans {
  /** The standard deviation between seeds, on each measure. */
  spreads: number[];
}

/** The same rows for `count` seeds, from the study's own upward. A seed decides the split as well as the models. */
export function repeated(
  study: Study,
  count: number,
  rowsOf: (study: Study) => Task<Row[]>,
): Task<RepeatedRow[]> {
  if (study.imports.length && study.settings.split !== 'fold')
    throw new Refusal('Another seed makes another split, which the imported models were not trained on.');
  const runs = all(range(count).map((k) => meansOf(rowsOf(vary(study, { seed: study.settings.seed + k })))));
  return derive('repeated', { runs }, (inputs) =>
    inputs.runs[0].map((row, line) => {
      const series = row.means.map((_, k) => inputs.runs.map((run) => run[line].means[k]));
      return {
        ...row,
        means: series.map((values) => mean(values)!),
        spreads: series.map((values) => deviation(values) ?? 0),
      };
    }),
  );
}

export const epochSteps = [1, 2, 5, 10, 20, 50, 100];

/** For each of `epochSteps`: BPR's own row, then each Opt policy's on that BPR. */
export const alongTraining = (study: Study, b: number): Task<RowMeans[][]> =>
  all(
    epochSteps.map((epochs) => {
      const run = vary(study, { model: 'bpr', bpr: { epochs } });
      return meansOf(joinRows([modelRow(run, 'test', 'bpr'), optRows(run, 'test', b)]));
    }),
  );

export const historySteps = [1, 2, 3, 5, 10, 20];
const coldShare = 0.5;

export interface ColdStart {
  users: number;
  /** With whether each is clearly better than POP on each measure: by more than two standard errors. */
  rows: (RowMeans & { ahead: boolean[] })[];
}

/**
 * For each of `historySteps`, the same half of the users keeps at most that many ratings, everything is fitted
 * again, and those users are scored. Imports are left out, as they have seen the whole histories.
 */
export const coldStart = (study: Study, b: number): Task<ColdStart[]> =>
  all(
    historySteps.map((length) => {
      const model = isBuiltIn(study.settings.model) ? study.settings.model : 'bpr';
      const run = {
        ...vary(study, { cut: { share: coldShare, length }, model, baseline: 'pop' }),
        imports: [],
      };
      const measures = measuresOf(run);
      const rows = joinRows([modelRows(run, learnedDefaultB), optRows(run, 'test', b)]);
      return derive('cold start', { rows, scored: cohort(run, 'test') }, (inputs) => {
        const cut = new Set(cutUsers(study.dataset.userIds.length, coldShare, study.settings.seed));
        const among = (scores: Float64Array) => scores.filter((_, k) => cut.has(inputs.scored.users[k]));
        const popular = inputs.rows.find(({ name }) => name === 'POP')!.scores;
        const isAhead = (scores: Float64Array, k: number) => {
          const gains = among(
            scores.map((score, user) => directionOf(measures[k]) * (score - popular[k][user])),
          );
          return meanOf(gains) > (2 * (deviation(gains) ?? Infinity)) / Math.sqrt(gains.length);
        };
        return {
          users: among(inputs.rows[0].scores[0]).length,
          rows: inputs.rows.map(({ scores, ...row }) => ({
            ...row,
            means: scores.map((values) => meanOf(among(values))),
            ahead: scores.map(isAhead),
          })),
        };
      });
    }),
  );
