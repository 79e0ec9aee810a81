import { directionOf, type Measure } from '../../core/measures/measures';
import { sides } from '../../core/portfolio/switch';
import { all, defineStep } from '../runtime/task';
import { scores } from '../tasks/scores';
import type { UpperBoundKind } from './policyKind';
import { followsB, labelEnding, rerankedLists, rerankPolicy, type Weighing } from './rerank';

/** For each user and measure, whichever Opt list scores better: the most that a switch could gain. */
export interface Golden extends Weighing {
  kind: 'golden';
}

const better = defineStep(
  'better score',
  ({ both: [first, second], measures }: { both: Float64Array[][]; measures: Measure[] }) =>
    measures.map((measure, k) => {
      const best = directionOf(measure) > 0 ? Math.max : Math.min;
      return first[k].map((score, user) => best(score, second[k][user]));
    }),
);

export const golden: UpperBoundKind<Golden> = {
  label: (_, policy) => `Opt-Golden${labelEnding(policy)}`,
  scores(study, stage, { b }, n, measures) {
    const lists = sides.map((side) => rerankedLists(study, stage, rerankPolicy('Opt', side, { b }), n));
    return better({ both: all(lists.map((each) => scores(study, stage, each, measures))), measures });
  },
  followsB,
};
