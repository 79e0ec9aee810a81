import type { Stage } from '../../core/data/split';
import { popularStop, servedLists, type Mixes } from '../../core/plan/mixes';
import type { TopLists } from '../../core/policies/topLists';
import type { RuleName } from '../../core/portfolio/switch';
import { switching, switchPolicy } from '../papers/zhang/policies';
import { defaultB } from '../papers/zhang/portfolios';
import { defineJob, defineStep, Task } from '../runtime/task';
import type { PolicyKind } from '../scores/policyKind';
import { followsPaper, studyInput, type Choice, type Study } from '../study';
import { popularLists } from './lists';
import { mixes, validatedB } from './mixes';

/** The plan's lists before any veto: at the b that the user set or, where that is null, at the data's own. */
export interface Auto {
  kind: 'auto';
  choice: Choice;
}

export const autoPolicy = ({ b, rule }: Choice): Auto => ({ kind: 'auto', choice: { b, rule } });

/** The b that is chosen without the test: on validation data or, in the paper's method, from the portfolios. */
export const proposedB = (study: Study): Task<number> =>
  followsPaper(study) ? defaultB(study) : validatedB(study);

const serve = defineJob('serve', ({ mixes, b }: { mixes: Mixes; b: number }) => servedLists(mixes, b));

const listsAt = defineStep(
  'lists at b',
  ({ study, stage, b, rule }: { study: Study; stage: Stage; b: number; rule: RuleName }): Task<TopLists> => {
    if (b === popularStop) return popularLists(study, stage);
    return followsPaper(study)
      ? switching.lists(study, stage, switchPolicy(rule, b), study.settings.n)
      : serve('Filling the lists', { mixes: mixes(study, stage), b });
  },
);

/** Every user's list at b, from models that are fitted on all that `stage` knows. */
export const autoLists = (study: Study, stage: Stage, { b, rule }: Choice): Task<TopLists> =>
  listsAt({ study: studyInput(study), stage, b: b ?? proposedB(study), rule });

export const auto: PolicyKind<Auto> = {
  label: () => 'Auto',
  lists: (study, stage, { choice }) => autoLists(study, stage, choice),
};
