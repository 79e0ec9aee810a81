import { scoredUsers, type Measure } from '../../core/measures/measures';
import { joinScores } from '../../core/measures/statistics';
import { pooled, scoreRankings, type Fractions, type Trial } from '../../core/measures/wholeRanking';
import { modelOf, type BuiltInModel } from '../../core/models/builtIn';
import { scoreLists } from '../../core/policies/topLists';
import { silent, within, type Progress } from '../../core/progress';
import { seeded } from '../../core/random';
import { Diverged } from '../../core/refusal';
import { tune, type Objective, type Search } from '../../core/tuning/tuner';
import { overGrid, type ModelRequest } from './lists';

interface RankingRequest extends ModelRequest {
  trial: Trial;
  users: Int32Array;
  measures: Measure[];
  seed: string;
}

/** A model's whole rankings for some users, judged by each measure. Nothing if it diverges. */
export function rankingScores(input: RankingRequest, progress: Progress): Fractions[] | undefined {
  const { trial, users, measures, seed } = input;
  const model = modelOf(input.model);
  try {
    const scorer = model.scorer!(model.fit(trial.known, input.parameters, seeded(seed), silent));
    return scoreRankings(scorer, trial, users, measures, seeded(seed, 'ties'), progress);
  } catch (error) {
    if (error instanceof Diverged) return undefined;
    throw error;
  }
}

interface TuningInput {
  model: BuiltInModel;
  search: Search;
  trials: (Trial & { seed: string })[];
  measure: Measure;
  /** What is scored: every scored user's list, or the whole rankings of some users. */
  on: { depth: number; popular?: ModelRequest } | { users: Int32Array };
}

export function tuneModel({ model, search, trials, measure, on }: TuningInput, progress: Progress) {
  const objective: Objective = (grid, report) => {
    const byTrial = trials.map(({ seed, ...trial }, k) => {
      if ('users' in on) {
        return grid.map((parameters) => {
          const scores = rankingScores(
            { model, parameters, trial, users: on.users, measures: [measure], seed },
            silent,
          );
          report((k + 1) / trials.length);
          return Float64Array.of(scores ? (pooled(scores[0]) ?? 0) : -trials.length);
        });
      }
      const known = { ...trial.known, wanted: scoredUsers(trial.heldOut) };
      const own = within(report, k / trials.length, (k + 1) / trials.length);
      return overGrid(
        { ...on, model, grid, known, seed },
        own,
        (lists) => scoreLists(lists, trial.heldOut, [measure])[0],
      );
    });
    return grid.map((_, point) => joinScores(byTrial.map((scores) => scores[point])));
  };
  return tune(search, objective, progress);
}
