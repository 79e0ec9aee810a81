import { facetsAmong } from '../../core/data/segments';
import { segmentGains, type PairedScores, type SegmentGain } from '../../core/measures/gains';
import { bGrid } from '../../core/plan/alongB';
import type { Calibration, MixTrial } from '../../core/plan/forecast';
import { checkForecasts } from '../../core/plan/forecastCheck';
import { popularStop } from '../../core/plan/mixes';
import { segments } from '../data/segments';
import { isBuiltIn, listOn, popularModel } from '../models/listIds';
import { autoPolicy } from '../plan/auto';
import { finding, type Finding } from '../plan/finding';
import { baselineOf } from '../plan/lists';
import { calibration, mixTrial } from '../plan/mixes';
import { defineJob, defineStep, partOf, Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { studyInput, type Choice, type Study } from '../study';
import { comparedModels, plainPolicy } from './plain';
import type { Policy } from './policy';
import { cohort } from './scores';
import { mainScores, scoreTable, type ScoreTable } from './tables';

/** Defines a task that needs to know which lists were judged, and against which. */
function afterFinding<T>(name: string, build: (study: Study, found: Finding) => Task<T>) {
  const step = defineStep(name, ({ study, found }: { study: Study; found: Finding }) => build(study, found));
  return (study: Study, choice: Choice): Task<T> =>
    step({ study: studyInput(study), found: finding(study, choice) });
}

const against = defineStep(
  'table against',
  ({ study, models, auto, baseline }: { study: Study; models: ListId[]; auto: Policy; baseline: ListId }) =>
    scoreTable(study, 'test', [...[...models, baseline].map(plainPolicy), auto], plainPolicy(baseline)),
);

export interface TableRequest extends Choice {
  /** Models to compare besides the usual ones. */
  more?: ListId[];
  /** Only the lists that the answer itself needs, which fits no rival. */
  answerOnly?: boolean;
}

/** Every model's plain list, and Auto, against the baseline. */
export function modelTable(study: Study, { b, rule, more = [], answerOnly }: TableRequest): Task<ScoreTable> {
  const needed = [listOn(study, 'personalized'), popularModel(study)];
  const isRival = (id: ListId) => isBuiltIn(id) && !needed.includes(id);
  return against({
    study: studyInput(study),
    models: [...comparedModels(study), ...more].filter((id) => !(answerOnly && isRival(id))),
    auto: autoPolicy({ b, rule }),
    baseline: baselineOf(study),
  });
}

const gains = defineJob('gains', ({ facets, users, ...scores }: PairedScores & { users: Int32Array }) =>
  segmentGains({ ...scores, facets: facetsAmong(facets, users) }),
);

/** The judged lists against the baseline, in each segment. */
export const gainsBySegment = afterFinding(
  'segment gains',
  (study, { judged, baseline }): Task<SegmentGain[]> =>
    gains('Comparing the segments', {
      personal: mainScores(study, judged),
      popular: mainScores(study, plainPolicy(baseline)),
      facets: segments(study),
      users: partOf(cohort(study, 'test'), 'users'),
    }),
);

const check = defineJob(
  'check forecasts',
  (input: { trial: MixTrial; calibration: Calibration; b: number }) =>
    checkForecasts(input.trial, input.calibration, input.b),
);

/** How the stated figures came true: for the lists that were judged, which at the cautious end are the boldest. */
export const forecastCheck = afterFinding('forecast check', (study, { b }) =>
  check('Checking the stated risk', {
    trial: mixTrial(study, 'test'),
    calibration: calibration(study),
    b: b === popularStop ? bGrid[0] : b,
  }),
);
