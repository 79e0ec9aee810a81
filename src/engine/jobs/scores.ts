import { mean } from 'd3';
import type { Slice } from '../../core/data/slice';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { compareAll, type Contrast } from '../../core/measures/significanceTests';
import { meanOf } from '../../core/measures/statistics';
import { adaptiveB } from '../../core/policies/adaptive';
import { trackOptima, policyScores, type OptPolicy } from '../../core/policies/optima';
import type { ListPortfolios, SwitchPortfolios } from '../../core/policies/portfolios';
import {
  rerank,
  scoreLists,
  type Reranker,
  type RiskAversion,
  type TopLists,
} from '../../core/policies/topLists';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';

export const score = (input: { lists: TopLists; heldOut: Slice; measures: Measure[] }) =>
  scoreLists(input.lists, input.heldOut, input.measures);

export const reranked = (input: { portfolios: ListPortfolios; reranker: Reranker; b: RiskAversion }) =>
  rerank(input.portfolios, input.reranker, input.b);

/** By rule, 1 for each user who gets the popular list. */
export const choices = (input: { portfolios: SwitchPortfolios; b: RiskAversion }) =>
  trackOptima(input.portfolios)(input.b).takesPopular;

interface Sweep {
  portfolios: SwitchPortfolios;
  heldOut: Slice;
  measure: Measure;
  grid: number[];
}

/** Each user's score for the personalized Opt list, at each b. */
export function sweepUsers({ portfolios, heldOut, measure, grid }: Sweep) {
  const optimaAt = trackOptima(portfolios, { heldOut, measures: [measure] });
  return grid.map((b) => optimaAt(b).scores.personalized[0]);
}

/** Mean scores, by measure, then by policy, then by b. */
export function sweepOpt(
  {
    portfolios,
    heldOut,
    measures,
    grid,
    policies,
  }: Omit<Sweep, 'measure'> & { measures: Measure[]; policies: OptPolicy[] },
  progress: Progress,
) {
  const users = scoredUsers(heldOut);
  const scratch = new Float64Array(users.length);
  const optimaAt = trackOptima(portfolios, { heldOut, measures });
  const means = measures.map(() => policies.map((): number[] => []));
  grid.forEach((b, step) => {
    progress(step / grid.length);
    const optima = optimaAt(b);
    measures.forEach((measure, m) =>
      policies.forEach((policy, p) =>
        means[m][p].push(meanOf(policyScores(optima, policy, measure, users, scratch))),
      ),
    );
  });
  return means;
}

export const sweepGreedy = (
  { portfolios, heldOut, measure, grid }: Omit<Sweep, 'portfolios'> & { portfolios: ListPortfolios },
  progress: Progress,
) =>
  grid.map((b, step) => {
    progress(step / grid.length);
    return mean(scoreLists(rerank(portfolios, 'Greedy', b), heldOut, [measure])[0]) ?? 0;
  });

export const sweepChoices = ({ portfolios, grid }: Pick<Sweep, 'portfolios' | 'grid'>) =>
  grid.map(trackOptima(portfolios)).map(({ takesPopular }) => takesPopular);

export const adapt = (input: { grid: number[]; folds: Float64Array[][] }) =>
  adaptiveB(input.grid, input.folds);

export const compare = (input: { contrasts: Contrast[]; seed: number }) =>
  compareAll(input.contrasts, seeded(input.seed, 'bootstrap'));
