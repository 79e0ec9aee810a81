import type { Measure } from '../../core/measures/measures';
import { gridAround } from '../../core/policies/adaptive';
import { sides, type RuleName, type Side } from '../../core/portfolio/switch';
import { all, derive, gather, job, type Task } from '../runtime/task';
import type { Study } from '../study';
import { contest, greedyContest } from './contests';
import { lists } from './lists';
import { heldOut } from './slices';
import { greedyName, lengthFor, modelOn, optName, optPolicies } from './tables';

/** The values of b at which curves are drawn: the slider's range. */
export const curveGrid = (centre: number): number[] => gridAround(centre, 25);

/** Each b-dependent policy's mean test score along `curveGrid`, by name (Zhang et al. 2013, Figure 6). */
export function curves(study: Study, measure: Measure, centre: number): Task<Map<string, number[]>> {
  const n = lengthFor(study, measure);
  const sweep = { heldOut: heldOut(study, 'test'), measure, grid: curveGrid(centre) };
  const label = 'Scoring along b';
  const opt = job('sweepOpt', label, { ...sweep, contest: contest(study, 'test', n), policies: optPolicies });
  const greedy = all(
    sides.map((side) =>
      job('sweepGreedy', label, { ...sweep, contest: greedyContest(study, 'test', n), side }),
    ),
  );
  const names = [
    ...optPolicies.map((policy) => optName(study, policy)),
    ...sides.map((side) => greedyName(study, side)),
  ];
  return derive(
    'curves',
    { opt, greedy, names },
    (inputs) => new Map([...inputs.opt, ...inputs.greedy].map((values, k) => [names[k], values])),
  );
}

/** Along `curveGrid`, 1 for each user to whom a rule gives the popular list. */
export const choicesAlongB = (study: Study, centre: number): Task<Record<RuleName, Uint8Array>[]> =>
  job('sweepChoices', 'Choosing along b', {
    contest: contest(study, 'test'),
    heldOut: heldOut(study, 'test'),
    grid: curveGrid(centre),
  });

/** The scores of the two lists as their models rank them, by measure and then by scored user. */
export function plainScores(study: Study, measures: Measure[]): Task<Record<Side, Float64Array[]>> {
  const [personalized, popular] = sides.map((side) =>
    job('score', 'Scoring', {
      served: lists(study, 'test', modelOn(study, side)),
      heldOut: heldOut(study, 'test'),
      measures,
    }),
  );
  return gather({ personalized, popular });
}
