import type { Stage } from '../../core/data/split';
import type { Valuation } from '../../core/hits/hitModel';
import type { Measure } from '../../core/measures/measures';
import type { Trial } from '../../core/measures/wholeRanking';
import { chooseB, traceAlongB, type PointAlongB } from '../../core/plan/alongB';
import type { Limits } from '../../core/plan/constraints';
import { calibrate, type Calibration, type MixTrial } from '../../core/plan/forecast';
import { solveMixes, type Mixes } from '../../core/plan/mixes';
import type { TopLists } from '../../core/policies/topLists';
import type { Side } from '../../core/portfolio/switch';
import { stageLabel, trialOf } from '../data/slices';
import { listOn, validatable } from '../models/listIds';
import { choosingMeasure } from '../protocols/protocolOf';
import { all, defineJob, defineStep, gather, Task } from '../runtime/task';
import type { Study } from '../study';
import { planStages, valuation } from './hits';
import { likeliestHits, listLimits, planSide, popularLists } from './lists';

const solve = defineJob(
  'mixes',
  (input: Record<Side, TopLists> & { valuation: Valuation; n: number; limits?: Limits }, progress) =>
    solveMixes(input.valuation, input, input.n, input.limits, progress),
);

/** Every user's mixes of their popular and their personalized items, solved once for all b. */
export function mixes(study: Study, stage: Stage): Task<Mixes> {
  const model = listOn(study, 'personalized');
  return solve(stageLabel('Solving each user’s frontier', stage), {
    valuation: valuation(study, stage),
    popular: popularLists(study, stage),
    personalized: model === 'blend' ? likeliestHits(study, stage) : planSide(study, stage, model),
    n: study.settings.n,
    limits: study.settings.constraints.maxPer ? listLimits(study) : undefined,
  });
}

export const mixTrial = (study: Study, stage: Stage): Task<MixTrial> =>
  gather({ ...trialOf(study, stage), mixes: mixes(study, stage) });

/** An import with no run on `fit` cannot be judged here, so the default list stands in for it. */
const validationTrials = (study: Study) =>
  all(planStages(study).map((stage) => mixTrial(validatable(study), stage)));

const choose = defineJob('choose b', (input: { windows: MixTrial[]; measure: Measure }) =>
  chooseB(input.windows, input.measure),
);

/** The b that validation data chooses. */
export const validatedB = (study: Study): Task<number> =>
  choose('Choosing b', { windows: validationTrials(study), measure: choosingMeasure(study) });

const calibrateJob = defineJob('calibrate', (input: { windows: MixTrial[]; test: Trial }) =>
  calibrate(input.windows, input.test),
);

export const calibration = (study: Study): Task<Calibration> =>
  calibrateJob('Calibrating the risk', {
    windows: validationTrials(study),
    test: gather(trialOf(study, 'test')),
  });

const traced = defineStep('along b', ({ trial }: { trial: MixTrial }) => traceAlongB([trial]));

/** Gives what the lists at any b brought on the test data. */
export const testAlongB = (study: Study): Task<(b: number) => PointAlongB> =>
  traced({ trial: mixTrial(study, 'test') });
