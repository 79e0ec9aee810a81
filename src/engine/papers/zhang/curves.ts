import { mean } from 'd3';
import { scoredUsers, type Measure } from '../../../core/measures/measures';
import { meanOf } from '../../../core/measures/statistics';
import { gridAround } from '../../../core/policies/adaptive';
import { optScores, trackOptima, type OptPolicy } from '../../../core/policies/optima';
import type { ListPortfolios } from '../../../core/policies/portfolios';
import { rerank, scoreLists } from '../../../core/policies/topLists';
import { sides, type RuleName, type Side } from '../../../core/portfolio/switch';
import type { Progress } from '../../../core/progress';
import { heldOut } from '../../data/slices';
import { listOn } from '../../models/listIds';
import { lists } from '../../plan/lists';
import { lengthFor } from '../../protocols/protocolOf';
import { defineJob, gather, partOf, type Task } from '../../runtime/task';
import { scores } from '../../scores/scores';
import type { Study } from '../../study';
import { listPortfolios, switchPortfolios, type Sweep } from './portfolios';
import { optPolicies } from './table';

/** The values of b at which curves are drawn: the slider's range. */
export const curveGrid = (centre: number): number[] => gridAround(centre, 25);

function bySide<T>(make: (side: Side) => Task<T>): Task<Record<Side, T>> {
  const [personalized, popular] = sides.map(make);
  return gather({ personalized, popular });
}

/** Mean scores, by measure, then by policy, then by b. */
const sweepOpt = defineJob(
  'sweepOpt',
  (
    {
      portfolios,
      heldOut,
      measures,
      grid,
      policies,
    }: Omit<Sweep, 'measure'> & { measures: Measure[]; policies: OptPolicy[] },
    progress: Progress,
  ) => {
    const users = scoredUsers(heldOut);
    const scratch = new Float64Array(users.length);
    const optimaAt = trackOptima(portfolios, { heldOut, measures });
    const means = measures.map(() => policies.map((): number[] => []));
    grid.forEach((b, step) => {
      progress(step / grid.length);
      const optima = optimaAt(b);
      measures.forEach((measure, m) =>
        policies.forEach((policy, p) =>
          means[m][p].push(meanOf(optScores(optima, policy, measure, users, scratch))),
        ),
      );
    });
    return means;
  },
);

const sweepGreedy = defineJob(
  'sweepGreedy',
  (
    { portfolios, heldOut, measure, grid }: Omit<Sweep, 'portfolios'> & { portfolios: ListPortfolios },
    progress,
  ) =>
    grid.map((b, step) => {
      progress(step / grid.length);
      return mean(scoreLists(rerank(portfolios, 'Greedy', b), heldOut, [measure])[0]) ?? 0;
    }),
);

const sweepChoices = defineJob('sweepChoices', ({ portfolios, grid }: Pick<Sweep, 'portfolios' | 'grid'>) =>
  grid.map(trackOptima(portfolios)).map(({ takesPopular }) => takesPopular),
);

const label = 'Scoring along b';

/** The mean test scores of `optPolicies` on lists of `n`: by measure, then by policy, then by b. */
export const optAlong = (study: Study, n: number, measures: Measure[], grid: number[]): Task<number[][][]> =>
  sweepOpt(label, {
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
      sweepGreedy(label, {
        ...sweep,
        portfolios: listPortfolios(study, 'test', listOn(study, side), n, 'Greedy'),
      }),
    ),
  });
}

/** Along `curveGrid`, 1 for each user to whom a rule gives the popular list. */
export const choicesAlongB = (study: Study, centre: number): Task<Record<RuleName, Uint8Array>[]> =>
  sweepChoices('Choosing along b', {
    portfolios: switchPortfolios(study, 'test'),
    grid: curveGrid(centre),
  });

/** The scores of the two lists as their models rank them, by measure and then by scored user. */
export const plainScores = (study: Study, measures: Measure[]): Task<Record<Side, Float64Array[]>> =>
  bySide((side) => scores(study, 'test', lists(study, 'test', listOn(study, side)), measures));
