import { mean } from 'd3';
import type { Slice } from '../../core/data/slice';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { compareAll, type Contrast } from '../../core/measures/statistics';
import { adaptiveB } from '../../core/policies/adaptive';
import { censusTaker, policyScores, type OptPolicy } from '../../core/policies/census';
import type { Contest } from '../../core/policies/contest';
import { scoreServed, serveGreedy, serveOpt, type Served } from '../../core/policies/serve';
import type { RuleName, Side } from '../../core/portfolio/switch';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';

interface Judged {
  heldOut: Slice;
  measures: Measure[];
}

export const score = ({ served, heldOut, measures }: Judged & { served: Served }) =>
  scoreServed(served, heldOut, measures);

export const optLists = (input: { contest: Contest; policy: Side | RuleName; b: number }) =>
  serveOpt(input.contest, input.policy, input.b);

export const greedyLists = (input: { contest: Contest; side: Side; b: number }) =>
  serveGreedy(input.contest, input.side, input.b);

/** Per-user scores, by policy and then by measure. */
export function scoreOpt(
  input: Judged & { contest: Contest; b: number | Float64Array; policies: OptPolicy[] },
) {
  const { contest, heldOut, measures, b, policies } = input;
  const census = censusTaker(contest, heldOut, measures)(b);
  const users = scoredUsers(heldOut);
  return policies.map((policy) => measures.map((measure) => policyScores(census, policy, measure, users)));
}

interface Sweep {
  contest: Contest;
  heldOut: Slice;
  measure: Measure;
  grid: number[];
}

/** Each user's score for the personalized Opt list, at each b. */
export function sweepUsers({ contest, heldOut, measure, grid }: Sweep) {
  const censusAt = censusTaker(contest, heldOut, [measure]);
  return grid.map((b) => censusAt(b).scores.personalized[0]);
}

/** Mean scores, by policy and then by b. */
export function sweepOpt({ contest, heldOut, measure, grid, policies }: Sweep & { policies: OptPolicy[] }) {
  const users = scoredUsers(heldOut);
  const censuses = grid.map(censusTaker(contest, heldOut, [measure]));
  return policies.map((policy) =>
    censuses.map((census) => mean(policyScores(census, policy, measure, users)) ?? 0),
  );
}

export const sweepGreedy = (
  { contest, heldOut, measure, grid, side }: Sweep & { side: Side },
  progress: Progress,
) =>
  grid.map((b, step) => {
    progress(step / grid.length);
    return mean(scoreServed(serveGreedy(contest, side, b), heldOut, [measure])[0]) ?? 0;
  });

export const sweepChoices = ({ contest, heldOut, grid }: Omit<Sweep, 'measure'>) =>
  grid.map(censusTaker(contest, heldOut, [])).map(({ takesPopular }) => takesPopular);

export const adapt = (input: { grid: number[]; folds: Float64Array[][] }) =>
  adaptiveB(input.grid, input.folds);

export const compare = (input: { contrasts: Contrast[]; seed: number }) =>
  compareAll(input.contrasts, seeded(input.seed, 'bootstrap'));
