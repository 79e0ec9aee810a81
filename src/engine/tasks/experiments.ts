import { deviation, mean, range } from 'd3';
import { cutUsers } from '../../core/data/split';
import { directionOf } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { Refusal } from '../../core/refusal';
import { plainPolicy } from '../policies/plain';
import { comparedPolicies, type Policy } from '../policies/policy';
import { measuresOf } from '../protocolOf';
import { all, defineStep, type Task } from '../runtime/task';
import { listOn, isImport, popularModel, studyInput, vary, type Study } from '../study';
import { cohort, type Cohort } from './scores';
import { findRow, rowsOf, type Row } from './tables';
import { optPolicies, optPolicy } from './zhangTable';

/** A row's mean on each measure. */
export interface RowMeans {
  policy: Policy;
  means: number[];
}

/** Keeps the means alone, so that a run's per-user scores need not outlive it. */
const meansOf = defineStep('means', ({ rows }: { rows: Row[] }): RowMeans[] =>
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

export const epochSteps = [1, 2, 5, 10, 20, 50, 100];

/** For each of `epochSteps`: BPR's own row, then each Opt policy's on that BPR. */
export function alongTraining(study: Study, b: number): Task<RowMeans[][]> {
  const policies = [plainPolicy('bpr'), ...optPolicies.map((name) => optPolicy(name, b))];
  const runs = epochSteps.map((epochs) => vary(study, { model: 'bpr', bpr: { epochs } }));
  return all(runs.map((run) => meansOf({ rows: rowsOf(run, 'test', policies) })));
}

export const historySteps = [1, 2, 3, 5, 10, 20];
const coldShare = 0.5;

export interface ColdStart {
  users: number;
  /** With whether each is clearly better than the popular list on each measure: by more than two standard errors. */
  rows: (RowMeans & { ahead: boolean[] })[];
}

const amongCutUsers = defineStep(
  'cold start',
  ({ study, rows, scored }: { study: Study; rows: Row[]; scored: Cohort }): ColdStart => {
    const measures = measuresOf(study);
    const cut = new Set(cutUsers(study.dataset.userIds.length, coldShare, study.settings.seed));
    const among = (scores: Float64Array) => scores.filter((_, k) => cut.has(scored.users[k]));
    const popular = findRow(rows, plainPolicy(popularModel(study)))!.scores;
    const isAhead = (scores: Float64Array, k: number) => {
      const gains = among(scores.map((score, user) => directionOf(measures[k]) * (score - popular[k][user])));
      return meanOf(gains) > (2 * (deviation(gains) ?? Infinity)) / Math.sqrt(gains.length);
    };
    return {
      users: among(rows[0].scores[0]).length,
      rows: rows.map(({ policy, scores }) => ({
        policy,
        means: scores.map((values) => meanOf(among(values))),
        ahead: scores.map(isAhead),
      })),
    };
  },
);

/**
 * For each of `historySteps`, the same half of the users keeps at most that many ratings, everything is fitted
 * again, and those users are scored. Imports are left out, as they have seen the whole histories.
 */
export const coldStart = (study: Study, b: number): Task<ColdStart[]> =>
  all(
    historySteps.map((length) => {
      const model = isImport(listOn(study, 'personalized')) ? 'bpr' : listOn(study, 'personalized');
      const patch = { cut: { share: coldShare, length }, model, baseline: popularModel(study) };
      const run = { ...vary(study, patch), imports: [] };
      const policies = [...comparedPolicies(run), ...optPolicies.map((name) => optPolicy(name, b))];
      return amongCutUsers({
        study: studyInput(run),
        rows: rowsOf(run, 'test', policies),
        scored: cohort(run, 'test'),
      });
    }),
  );
