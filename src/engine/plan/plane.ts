import { mainstreamOf, type Mainstream } from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import { clearestMixes } from '../../core/plan/examples';
import type { Calibration, MixTrial } from '../../core/plan/forecast';
import { popularStop, type Mixes } from '../../core/plan/mixes';
import type { SwitchPortfolios } from '../../core/policies/portfolios';
import type { Examples } from '../../core/policies/userCase';
import { known, trialOf } from '../data/slices';
import { examples } from '../papers/zhang/examples';
import { switchPortfolios } from '../papers/zhang/portfolios';
import { defineJob, defineStep, gather, Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { followsPaper, studyInput, type Study } from '../study';
import { proposedB } from './auto';
import { baselineOf } from './lists';
import { calibration, mixes, mixTrial } from './mixes';
import { servesPopular, type Plan } from './plan';

interface Shared {
  known: Slice;
  heldOut: Slice;
  mainstream: Mainstream;
  /** As in the plan, which they are known before. */
  baseline: ListId;
  proposedB: number;
  /** Users who show the method clearly, the best first. */
  examples: number[];
}

/** All that any user's plot at any b follows from: against the popular list, or as in Zhang et al. */
export type MixPlane = Shared & { mixes: Mixes; calibration: Calibration };
export type PaperPlane = Shared & { portfolios: SwitchPortfolios };
export type Plane = MixPlane | PaperPlane;

/** Where validation data has not spoken, or has chosen the cautious end: about what it chooses on most data. */
export const usualB = 0.4;

const mainstreamJob = defineJob('mainstream', ({ known }: { known: Slice }) => mainstreamOf(known));

const findMixes = defineJob('clear mixes', ({ trial, b }: { trial: MixTrial; b: number }) =>
  clearestMixes(trial, b === popularStop ? usualB : b),
);

const clearestCases = defineStep('clearest cases', ({ study, b }: { study: Study; b: number }) =>
  inOneList({ byCase: examples(study, b) }),
);
const inOneList = defineStep('examples in one list', ({ byCase }: { byCase: Examples }) =>
  Object.values(byCase).flat(),
);

export function plane(study: Study): Task<Plane> {
  const b = study.draft ? usualB : proposedB(study);
  const shared = {
    ...trialOf(study, 'test'),
    baseline: baselineOf(study),
    proposedB: b,
    mainstream: mainstreamJob('Counting popularity', { known: known(study, 'test') }),
  };
  if (followsPaper(study)) {
    return gather({
      ...shared,
      portfolios: switchPortfolios(study, 'test'),
      examples: clearestCases({ study: studyInput(study), b }),
    });
  }
  return gather({
    ...shared,
    mixes: mixes(study, 'test'),
    calibration: study.draft ? { level: 1, odds: 1 } : calibration(study),
    examples: findMixes('Finding a clear example', {
      trial: mixTrial(study, 'test'),
      b,
    }),
  });
}

/** The b that a plot is drawn at. The paper's plane has no stop "Popular", and stays at the data's own b. */
export const plottedB = (plane: Plane, plan: Plan): number =>
  'portfolios' in plane && servesPopular(plan) ? plane.proposedB : plan.b;
