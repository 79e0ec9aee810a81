import type { Measure } from '../../core/measures/measures';
import { gridAround } from '../../core/policies/adaptive';
import { sides, type RuleName, type Side } from '../../core/portfolio/switch';
import { lengthFor } from '../protocolOf';
import { gather, job, partOf, type Task } from '../runtime/task';
import { listOn, type Study } from '../study';
import { lists } from './lists';
import { listPortfolios, switchPortfolios } from './portfolios';
import { scores } from './scores';
import { heldOut } from './slices';
import { optPolicies } from './zhangTable';

/** The values of b at which curves are drawn: the slider's range. */
export const curveGrid = (centre: number): number[] => gridAround(centre, 25);

function bySide<T>(make: (side: Side) => Task<T>): Task<Record<Side, T>> {
  const [personalized, popular] = sides.map(make);
  return gather({ personalized, popular });
}

const label = 'Scoring along b';

/** The mean test scores of `optPolicies` on lists of `n`: by measure, then by policy, then by b. */
export const optAlong = (study: Study, n: number, measures: Measure[], grid: number[]): Task<number[][][]> =>
  job('sweepOpt', label, {
    portfolios: switchPortfolios(study, 'test', n),
    heldOut: heldOut(study, 'test'),
    measures,
    grid,
    policies: optPolicies,
  });

/** Mean test scores along `curveGrid`: of each of `optPolicies`, and of Greedy on each side (Zhang et al. 2013, Figure 6). */
export function curves(study: Study, measure: Measure, centre: number) {
  const n = lengthFor(study, measure);
  const sweep = { heldOut: heldOut(study, 'test'), measure, grid: curveGrid(centre) };
  return gather({
    opt: partOf(optAlong(study, n, [measure], sweep.grid), 0),
    greedy: bySide((side) =>
      job('sweepGreedy', label, {
        ...sweep,
        portfolios: listPortfolios(study, 'test', listOn(study, side), n, 'Greedy'),
      }),
    ),
  });
}

/** Along `curveGrid`, 1 for each user to whom a rule gives the popular list. */
export const choicesAlongB = (study: Study, centre: number): Task<Record<RuleName, Uint8Array>[]> =>
  job('sweepChoices', 'Choosing along b', {
    portfolios: switchPortfolios(study, 'test'),
    grid: curveGrid(centre),
  });

/** The scores of the two lists as their models rank them, by measure and then by scored user. */
export const plainScores = (study: Study, measures: Measure[]): Task<Record<Side, Float64Array[]>> =>
  bySide((side) => scores(study, 'test', lists(study, 'test', listOn(study, side)), measures));
