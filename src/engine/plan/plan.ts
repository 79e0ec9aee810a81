import { popularStop } from '../../core/plan/mixes';
import type { TopLists } from '../../core/policies/topLists';
import type { RuleName } from '../../core/portfolio/switch';
import { defineStep, gather, Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { studyInput, type Choice, type Study } from '../study';
import { autoLists, proposedB } from './auto';
import { finding, type Finding } from './finding';
import { baselineOf, popularLists } from './lists';

/** What every user gets, with the study's model of hits and constraints. Sentences describe it and exports carry it out; nothing else decides. */
export interface Plan extends Choice {
  baseline: ListId;
  /** The b that is served. At `popularStop`, everyone gets the popular list. */
  b: number;
  /** The b that was chosen without the test. */
  proposedB: number;
  /** What settled b: the user, the data before the test, or a test that did not bear that out. */
  by: 'user' | 'validation' | 'veto';
}

export const servesPopular = ({ b }: Pick<Plan, 'b'>): boolean => b === popularStop;

/** A b that the user sets is obeyed. */
export const setByUser = (plan: Omit<Plan, 'b' | 'by'>, b: number): Plan => ({ ...plan, b, by: 'user' });

const obey = defineStep('obeyed plan', ({ b, ...plan }: Omit<Plan, 'by'>) => setByUser(plan, b));

/** The test may only veto: anything short of a reliable gain there serves the popular list. */
const afterTest = defineStep(
  'tested plan',
  ({ found: { baseline, b, verdict }, rule }: { found: Finding; rule: RuleName }): Plan => {
    const vetoed = verdict !== 'personalize' && b !== popularStop;
    return { baseline, rule, proposedB: b, b: vetoed ? popularStop : b, by: vetoed ? 'veto' : 'validation' };
  },
);

export const plan = (study: Study, { b, rule }: Choice): Task<Plan> =>
  b === null
    ? afterTest({ found: finding(study, { b, rule }), rule })
    : obey({ baseline: baselineOf(study), proposedB: proposedB(study), rule, b });

/** A plan, carried out. */
export interface Served {
  plan: Plan;
  lists: TopLists;
  popular: TopLists;
}

const carryOut = defineStep('served lists', ({ study, plan }: { study: Study; plan: Plan }): Task<Served> =>
  gather({ plan, lists: autoLists(study, 'test', plan), popular: popularLists(study, 'test') }),
);

/** The lists as they are scored and shown. For those that leave the program, see `exported`. */
export const served = (study: Study, choice: Choice): Task<Served> =>
  carryOut({ study: studyInput(study), plan: plan(study, choice) });
