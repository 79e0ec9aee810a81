import { verdictOf, type Evidence, type Verdict } from '../../core/measures/gains';
import type { Measure } from '../../core/measures/measures';
import { meanOf, type Difference } from '../../core/measures/statistics';
import { popularStop } from '../../core/plan/mixes';
import { validatesInTime } from '../data/timeline';
import { isImport, listOn, popularModel } from '../models/listIds';
import { mainMeasureOf } from '../protocols/protocolOf';
import { all, defineStep, Task } from '../runtime/task';
import { plainPolicy } from '../scores/plain';
import type { Policy } from '../scores/policy';
import { cohort, type Cohort } from '../scores/scores';
import { compared, mainScores } from '../scores/tables';
import type { ListId } from '../settings/settingsSchema';
import { isPairs, studyInput, vary, type Choice, type Study } from '../study';
import { autoPolicy, proposedB } from './auto';
import { baselineOf } from './lists';

/** Whether personalizing paid on the test data. */
export interface Finding extends Evidence {
  measure: Measure;
  baseline: ListId;
  /** Auto or, where its b is the cautious end, the personal model's plain list. */
  judged: Policy;
  /** The b that was set or chosen before the test. */
  b: number;
  /** The baseline's mean score, and the judged lists' difference from it. */
  base: number;
  difference: Difference;
  /** Their difference from the average user's list, which comparisons do not have. */
  personal: Difference | undefined;
  verdict: Verdict;
  scored: Cohort;
}

const contrastsOf = defineStep(
  'rivals',
  ({ system, rivals }: { system: Float64Array; rivals: Float64Array[] }) =>
    rivals.map((baseline) => ({ system, baseline, direction: 1 })),
);

const read = defineStep(
  'read the finding',
  ({
    differences: [difference, ...others],
    baseScores,
    ...found
  }: Pick<Finding, 'measure' | 'baseline' | 'judged' | 'b' | 'scored'> & {
    differences: Difference[];
    baseScores: Float64Array;
  }): Finding => {
    const evidence = {
      withHistory: found.scored.users.length - found.scored.fallback,
      differing: difference.wins + difference.losses,
    };
    const [overPopular, ...overOthers] = [difference, ...others].map(({ relative, interval }) =>
      verdictOf(relative?.interval ?? interval, evidence),
    );
    const borneOut = overOthers.every((each) => each === 'personalize') && found.b !== popularStop;
    const verdict = overPopular === 'personalize' && !borneOut ? 'unclear' : overPopular;
    return { ...found, ...evidence, base: meanOf(baseScores), difference, personal: others.at(0), verdict };
  },
);

const judge = defineStep(
  'judge',
  ({ study, choice, b, baseline }: { study: Study; choice: Choice; b: number; baseline: ListId }) => {
    const judged = b === popularStop ? plainPolicy(listOn(study, 'personalized')) : autoPolicy(choice);
    const others: ListId[] = isPairs(study)
      ? []
      : baseline === 'average'
        ? ['average', popularModel(study)]
        : ['average'];
    const rivals = [baseline, ...others].map((id) => mainScores(study, plainPolicy(id)));
    return read({
      differences: compared(study, contrastsOf({ system: mainScores(study, judged), rivals: all(rivals) })),
      baseScores: rivals[0],
      measure: mainMeasureOf(study),
      baseline,
      judged,
      b,
      scored: cohort(study, 'test'),
    });
  },
);

/**
 * Personalizing pays only if it reliably beats both the popular list and the average user's. All users share the luck of
 * one stretch of time, so a gain that validation data did not show is not enough.
 */
export const finding = (study: Study, { b, rule }: Choice): Task<Finding> =>
  judge({
    study: studyInput(study),
    choice: { b, rule },
    b: b ?? proposedB(study),
    baseline: baselineOf(study),
  });

/** Whether the data is split at random, though it has times enough for a timeline. */
export const hasFuture = (study: Study): boolean =>
  study.settings.split === 'random' && validatesInTime(study.dataset) && !isPairs(study);

/** The same question asked of such data's future. Imports have seen that. */
export function timelineFinding(study: Study, { rule }: Choice): Task<Finding> {
  const model = isImport(listOn(study, 'personalized')) ? null : study.settings.model;
  return finding(
    { ...vary(study, { split: 'time', model, baseline: null }), imports: [] },
    { b: null, rule },
  );
}
