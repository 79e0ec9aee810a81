import { deviation } from 'd3';
import { cutUsers } from '../../../core/data/split';
import { directionOf } from '../../../core/measures/measures';
import { meanOf } from '../../../core/measures/statistics';
import { isImport, listOn, popularModel } from '../../models/listIds';
import { autoPolicy } from '../../plan/auto';
import { measuresOf } from '../../protocols/protocolOf';
import { all, defineStep, type Task } from '../../runtime/task';
import { comparedModels, plainPolicy } from '../../scores/plain';
import { meansOf, type RowMeans } from '../../scores/repeats';
import { cohort, type Cohort } from '../../scores/scores';
import { rowFor, rowOf, rowsOf, type ScoreRow } from '../../scores/tables';
import { defaultSettings } from '../../settings/settings';
import { studyInput, vary, type Study } from '../../study';
import { optPolicies, optPolicy } from './table';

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
  ({ study, rows, scored }: { study: Study; rows: ScoreRow[]; scored: Cohort }): ColdStart => {
    const measures = measuresOf(study);
    const cut = new Set(cutUsers(study.dataset.userIds.length, coldShare, study.settings.seed));
    const among = (scores: Float64Array) => scores.filter((_, k) => cut.has(scored.users[k]));
    const popular = rowFor(rows, plainPolicy(popularModel(study)))!.scores;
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
      const policies = [
        ...comparedModels(run).map(plainPolicy),
        ...optPolicies.map((name) => optPolicy(name, b)),
      ];
      return amongCutUsers({
        study: studyInput(run),
        rows: all([
          ...policies.map((policy) => rowOf(run, 'test', policy)),
          rowOf(vary(run, { estimator: 'learned', model: null }), 'test', autoPolicy(defaultSettings)),
        ]),
        scored: cohort(run, 'test'),
      });
    }),
  );
