import type { Slice } from '../../core/data/slice';
import { rowCount } from '../../core/data/sparse';
import type { Stage } from '../../core/data/split';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { joinScores } from '../../core/measures/statistics';
import { hasEvidence } from '../../core/policies/recommendations';
import type { TopLists } from '../../core/policies/topLists';
import { choosingMeasure } from '../protocolOf';
import { all, defineStep, job, type Task } from '../runtime/task';
import { validationStages, type Study } from '../study';
import { heldOut, known, stageLabel } from './slices';

/** For each measure, the score of each scored user. */
export const scores = (
  study: Study,
  stage: Stage,
  lists: Task<TopLists>,
  measures: Measure[],
): Task<Float64Array[]> =>
  job('score', stageLabel('Scoring', stage), { lists, heldOut: heldOut(study, stage), measures });

const joined = defineStep('joined windows', ({ windows }: { windows: Float64Array[][] }) =>
  joinScores(windows.flat()),
);

/** The scores by which anything is chosen: of each scored user, in one validation window after another. */
export function validationScores(
  study: Study,
  listsAt: (stage: Stage) => Task<TopLists>,
): Task<Float64Array> {
  const windows = validationStages(study).map((stage) =>
    scores(study, stage, listsAt(stage), [choosingMeasure(study)]),
  );
  return joined({ windows: all(windows) });
}

/** Who is scored, and who is not. */
export interface Cohort {
  users: Int32Array;
  /** Users with nothing liked in the held-out data. */
  skipped: number;
  /** Scored users with no training data at all, and those with none that a personal model can use. */
  cold: number;
  fallback: number;
}

const findCohort = defineStep('cohort', (slices: { known: Slice; heldOut: Slice }): Cohort => {
  const users = scoredUsers(slices.heldOut);
  const { ratings, pairs } = slices.known;
  return {
    users,
    skipped: ratings.users - users.length,
    cold: users.filter((user) => rowCount(ratings, user) + rowCount(pairs, user) === 0).length,
    fallback: users.filter((user) => !hasEvidence(slices.known, user)).length,
  };
});

export const cohort = (study: Study, stage: Stage): Task<Cohort> =>
  findCohort({ known: known(study, stage), heldOut: heldOut(study, stage) });
