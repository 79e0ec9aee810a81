import { extent } from 'd3';
import { timesOf } from '../../core/data/events';
import { pricesOf } from '../../core/data/items';
import type { Slice } from '../../core/data/slice';
import { isHeldOut } from '../../core/data/split';
import { hitTotals, spending } from '../../core/measures/hits';
import type { TopLists } from '../../core/policies/topLists';
import { heldOut, parts } from '../data/slices';
import { hitRule } from '../data/timeline';
import { all, defineStep, gather, partOf, Task, type ResultOf } from '../runtime/task';
import { plainPolicy } from '../scores/plain';
import { policyLists, type Policy } from '../scores/policy';
import { compared } from '../scores/tables';
import { isPairs, studyInput, type Choice, type Study } from '../study';
import { autoLists } from './auto';
import { finding, type Finding } from './finding';
import { unconstrained } from './lists';
import { plan, type Plan } from './plan';

export const hasPrices = (study: Study): boolean => !isPairs(study) && Boolean(pricesOf(study.dataset));

const total = defineStep(
  'hit totals',
  (input: { study: Study; lists: TopLists; heldOut: Slice; parts: Uint8Array | undefined }) => {
    const { study, lists, heldOut, parts } = input;
    return hitTotals(
      lists,
      heldOut,
      study.settings.n,
      parts && spending(study.dataset, parts, hitRule(study)),
    );
  },
);

/** For each scored user, the number of their hits or, `inSales`, what they spent on them. */
function totals(study: Study, lists: Task<TopLists>, inSales = false): Task<Float64Array> {
  const test = { heldOut: heldOut(study, 'test'), parts: inSales ? parts(study) : undefined };
  return total({ study: studyInput(study), lists, ...test });
}

const listsOf = (study: Study, policy: Policy) => policyLists(study, 'test', policy, study.settings.n)!;

export const salesOf = (study: Study, policy: Policy) => totals(study, listsOf(study, policy), true);

const periodOf = defineStep('test period', ({ study, parts }: { study: Study; parts: Uint8Array }) =>
  extent(timesOf(study.dataset) ?? [], (time, event) => (isHeldOut(parts[event], 'test') ? time : undefined)),
);

const contrastOf = defineStep('sales contrast', ({ sales }: { sales: Float64Array[] }) => [
  { system: sales[0], baseline: sales[1], direction: 1 },
]);

const worthOf = defineStep('worth', ({ study, found }: { study: Study; found: Finding }) => {
  const both = [found.judged, plainPolicy(found.baseline)];
  const sales = all(both.map((policy) => salesOf(study, policy)));
  return gather({
    hits: all(both.map((policy) => totals(study, listsOf(study, policy)))),
    sales: hasPrices(study)
      ? gather({
          byUser: sales,
          difference: partOf(compared(study, contrastOf({ sales })), 0),
          period: periodOf({ study: studyInput(study), parts: parts(study) }),
        })
      : undefined,
  });
});

/** Each scored user's hits and, where there are prices, sales: under the judged lists, and under the popular one. */
export const worth = (study: Study, choice: Choice) =>
  worthOf({ study: studyInput(study), found: finding(study, choice) });

export type Worth = ResultOf<ReturnType<typeof worth>>;

const costOf = defineStep('cost of constraints', ({ study, plan }: { study: Study; plan: Plan }) =>
  all(
    [study, unconstrained(study, plan.baseline)].map((each) => totals(study, autoLists(each, 'test', plan))),
  ),
);

/** Each scored user's hits under the plan, with its constraints and without. */
export const costOfConstraints = (study: Study, choice: Choice): Task<Float64Array[]> =>
  costOf({ study: studyInput(study), plan: plan(study, choice) });
