import { filler, type Supply } from '../../core/plan/constraints';
import { exportLists, type ExportLists } from '../../core/plan/exportLists';
import { Refusal } from '../../core/refusal';
import { deliveryStage } from '../data/slices';
import { isPersonal, labelOf, listOn } from '../models/listIds';
import { defineJob, defineStep, gather, partOf, Task } from '../runtime/task';
import { followsPaper, studyInput, type Choice, type Study } from '../study';
import { autoLists } from './auto';
import { valuation } from './hits';
import { lists, popularLists, supply, unconstrained } from './lists';
import { calibration } from './mixes';
import { plan, servesPopular, type Plan } from './plan';

export interface Exported {
  plan: Plan;
  lists: ExportLists;
}

const exportJob = defineJob('export', exportLists);

const exportOf = defineStep(
  'export of',
  ({ study, plan, asScored }: { study: Study; plan: Plan; asScored: boolean }): Task<Exported> => {
    const stage = asScored ? 'test' : deliveryStage(study);
    const [free, model] = [unconstrained(study, plan.baseline), listOn(study, 'personalized')];
    const { n, depth } = study.settings;
    const learned = !followsPaper(study);
    const spare = learned && model === 'blend' ? 'pool' : lists(free, stage, model);
    return gather({
      plan,
      lists: exportJob('Writing the lists', {
        ...supply(study, stage, plan.baseline, !asScored),
        served: autoLists(study, stage, plan),
        n,
        depth: depth ?? n,
        refill: !asScored || depth !== null,
        popular: popularLists(free, stage),
        personalized: servesPopular(plan) ? undefined : spare,
        valuation: learned ? valuation(study, stage) : undefined,
        level: learned ? partOf(calibration(study), 'level') : 1,
      }),
    });
  },
);

/**
 * The served lists as they leave: from sources that are fitted again on all rows, and of today's items alone. The
 * coefficients, b, baseline and veto stay. Lists `asScored` are those of the past, which every screen shows.
 */
export const exported = (study: Study, choice: Choice, asScored: boolean): Task<Exported> =>
  exportOf({ study: studyInput(study), plan: plan(study, choice), asScored });

const firstOf = defineStep('visitor’s items', ({ depth, ...from }: Supply & { depth: number }) =>
  filler(from)(undefined, [], depth),
);

const visitorOf = defineStep('visitor’s list', ({ study, plan }: { study: Study; plan: Plan }) => {
  const { n, depth } = study.settings;
  if (isPersonal(plan.baseline))
    throw new Refusal(`${labelOf(study, plan.baseline)} is personal, so it has no list for a new visitor.`);
  return firstOf({ ...supply(study, deliveryStage(study), plan.baseline, true), depth: depth ?? n });
});

/** Today's popular list for a visitor with no history. */
export const visitorList = (study: Study, choice: Choice): Task<number[]> =>
  visitorOf({ study: studyInput(study), plan: plan(study, choice) });
