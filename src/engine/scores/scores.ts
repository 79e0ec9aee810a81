import type { Slice } from '../../core/data/slice';
import { rowCount } from '../../core/data/sparse';
import type { Stage } from '../../core/data/split';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { hasEvidence } from '../../core/policies/recommendations';
import { scoreLists, type TopLists } from '../../core/policies/topLists';
import { heldOut, stageLabel, trialOf } from '../data/slices';
import { defineJob, defineStep, type Task } from '../runtime/task';
import type { Study } from '../study';

const score = defineJob('score', (input: { lists: TopLists; heldOut: Slice; measures: Measure[] }) =>
  scoreLists(input.lists, input.heldOut, input.measures),
);

/** For each measure, the score of each scored user. */
export const scores = (
  study: Study,
  stage: Stage,
  lists: Task<TopLists>,
  measures: Measure[],
): Task<Float64Array[]> =>
  score(stageLabel('Scoring', stage), { lists, heldOut: heldOut(study, stage), measures });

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

export const cohort = (study: Study, stage: Stage): Task<Cohort> => findCohort(trialOf(study, stage));
