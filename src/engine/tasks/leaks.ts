import { greatest } from 'd3';
import { validation, type Stage } from '../../core/data/split';
import { meanOf } from '../../core/measures/statistics';
import { plainPolicy } from '../policies/plain';
import { mainMeasureOf } from '../protocolOf';
import { all, defineStep, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { importId, isPairs, popularModel, type Study } from '../study';
import { rowOf, type Row } from './tables';

/** Honest models rarely lead the best built-in one by this share; a model that saw the answers does. */
const suspiciousLead = 0.15;
/** With fewer users who have a hit, a lead or a blank says little. */
const leastEvidence = 30;

/** An import whose score is too good, or too bad, to come from the slice that it is said to be trained on. */
export interface Leak {
  model: ModelId;
  stage: Stage;
  score: number;
  reference: ModelId;
  referenceScore: number;
}

const judge = defineStep(
  'leak check',
  ({ models, rows, stage }: { models: ModelId[]; rows: Row[]; stage: Stage }): Leak | undefined => {
    const [own, ...others] = rows.map(({ scores: [scores] }, k) => ({
      model: models[k],
      scores,
      mean: meanOf(scores),
    }));
    const best = greatest(others, ({ mean }) => mean)!;
    const plausible = own.mean <= (1 + suspiciousLead) * best.mean && own.mean >= 0.01 * best.mean;
    if (plausible || best.scores.filter(Boolean).length < leastEvidence) return undefined;
    return { model: own.model, stage, score: own.mean, reference: best.model, referenceScore: best.mean };
  },
);

function check(study: Study, model: ModelId, stage: Stage) {
  const references: ModelId[] = isPairs(study) ? ['cpr'] : ['ease', 'ials'];
  const models = [model, ...references, popularModel(study)];
  const rows = all(models.map((each) => rowOf(study, stage, plainPolicy(each), [mainMeasureOf(study)])));
  return judge({ models, rows, stage });
}

/** One check for each run of each import. */
export const leaks = (study: Study): Task<(Leak | undefined)[]> =>
  all(
    study.imports.flatMap((entry) => [
      check(study, importId(entry), 'test'),
      ...(entry.fit ? [check(study, importId(entry), validation)] : []),
    ]),
  );
