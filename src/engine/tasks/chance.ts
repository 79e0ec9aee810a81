import type { Stage } from '../../core/data/split';
import type { ChanceRecord } from '../../core/learned/chance';
import { protocolOf } from '../protocolOf';
import { all, gather, job, type Task } from '../runtime/task';
import { canBlend, forScoring, listOn, validatable, validationStages, vary, type Study } from '../study';
import { estimatorParts } from './estimators';
import { lists } from './lists';
import { heldOut, known } from './slices';

/** By user. Nothing where the two lists hold the same items, or where validation data is too small to tell. */
export type Chances = (number | undefined)[];

/** A paper's protocol has none, as it is to stay as the paper has it. */
export const hasChance = (study: Study): boolean =>
  canBlend(study) && validatable(study) === study && !protocolOf(study).printed;

const listPair = (study: Study, stage: Stage) =>
  gather({
    personalized: lists(study, stage, listOn(study, 'personalized')),
    popular: lists(study, stage, listOn(study, 'popular')),
    n: study.settings.n,
  });

const valued = (study: Study, stage: Stage) => ({
  parts: estimatorParts(vary(study, { estimator: 'learned', correlation: 'cosine' }), stage),
  known: known(study, stage),
  lists: listPair(study, stage),
});

/** Each user's chance that, if one list has more hits than the other, it is the personalized one. */
export function chances(study: Study): Task<Chances> | undefined {
  if (!hasChance(study)) return undefined;
  const label = 'Working out the chances';
  const windows = validationStages(study).map((stage) =>
    job('hitRatios', label, { ...valued(study, stage), heldOut: heldOut(study, stage) }),
  );
  return job('chances', label, { ...valued(study, 'test'), windows: all(windows) });
}

/** The chances against what happened in the test data. */
export function chanceRecord(base: Study): Task<ChanceRecord> | undefined {
  const study = forScoring(base);
  const predicted = chances(study);
  return (
    predicted &&
    job('chanceRecord', 'Checking the chances', {
      chances: predicted,
      lists: listPair(study, 'test'),
      heldOut: heldOut(study, 'test'),
    })
  );
}
