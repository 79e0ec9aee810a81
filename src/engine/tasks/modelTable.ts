import type { Measure } from '../../core/measures/measures';
import { meanOf, type Difference } from '../../core/measures/statistics';
import { autoChoice, autoPolicy, type AutoChoice } from '../policies/auto';
import { plainPolicy } from '../policies/plain';
import { comparedPolicies } from '../policies/policy';
import { mainMeasureOf } from '../protocolOf';
import { defineStep, gather, partOf, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { isPersonal, studyInput, type Study } from '../study';
import { scoreTable, type ScoreTable } from './tables';

/** Every model's plain list, then Blend and Auto, against the single model that is best on validation data. */
export const modelTable = (study: Study): Task<ScoreTable> =>
  scoreTable(
    study,
    'test',
    comparedPolicies(study),
    gather({ kind: 'plain' as const, model: partOf(autoChoice(study), 'best') }),
  );

/** What Auto chose, and how that fared on the test data against the obvious alternative. */
export interface Finding extends AutoChoice, Difference {
  measure: Measure;
  rival: ModelId;
  rivalMean: number;
}

const readFinding = defineStep(
  'finding figures',
  (inputs: { table: ScoreTable; choice: AutoChoice; measure: Measure; rival: ModelId }): Finding => {
    const { table, choice, measure, rival } = inputs;
    const k = table.measures.indexOf(measure);
    const [theirs, ours] = table.rows;
    return { ...choice, ...ours.differences![k], measure, rival, rivalMean: meanOf(theirs.scores[k]) };
  },
);

const judgeChoice = defineStep('finding', ({ study, choice }: { study: Study; choice: AutoChoice }) => {
  const { policy, best, bestPersonal, bestPopular } = choice;
  const rival = policy.kind !== 'plain' ? best : isPersonal(best) ? bestPopular : bestPersonal;
  const table = scoreTable(study, 'test', [plainPolicy(rival), autoPolicy], plainPolicy(rival));
  return readFinding({ table, choice, measure: mainMeasureOf(study), rival });
});

export const finding = (study: Study): Task<Finding> =>
  judgeChoice({ study: studyInput(study), choice: autoChoice(study) });
