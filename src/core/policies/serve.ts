import type { Slice } from '../data/slice';
import { scoredUsers, scorerFor, type Measure } from '../measures/measures';
import { listOf, type Lists } from '../models/model';
import { greedyOrder } from '../portfolio/greedy';
import { unpackPortfolio, unpackSolved } from '../portfolio/packed';
import { optimumAt } from '../portfolio/path';
import { rules, sides, type RuleName, type Side } from '../portfolio/switch';
import { continued, optList, type Contest } from './contest';

/** What a policy shows each user, in order. */
export type Served = Pick<Lists, 'depth' | 'item'>;

export function serve(users: number, depth: number, listFor: (user: number) => ArrayLike<number>): Served {
  const item = new Int32Array(users * depth).fill(-1);
  for (let user = 0; user < users; user++) item.set(listFor(user), user * depth);
  return { depth, item };
}

const serveContest = (contest: Contest, listFor: (user: number) => number[]) =>
  serve(contest.fallback.length, contest.continuations?.popular.depth ?? contest.n, listFor);

export const serveGreedy = (contest: Contest, side: Side, b: number): Served =>
  serveContest(contest, (user) => {
    const portfolio = unpackPortfolio(contest[side], user);
    if (!portfolio) return [];
    const { items, mu, covariance } = portfolio;
    const top = greedyOrder(mu, (i, j) => covariance[i][j], b).map((position) => items[position]);
    return continued(contest, side, user, top);
  });

/** One side's Opt list, or the one that a rule chooses. */
export const serveOpt = (contest: Contest, policy: Side | RuleName, b: number): Served =>
  serveContest(contest, (user) => {
    const [personalized, popular] = sides.map((side) => unpackSolved(contest[side], user));
    if (!personalized || !popular) return [];
    const side =
      policy === 'personalized' || policy === 'popular'
        ? policy
        : rules[policy].choose(optimumAt(personalized.path, b), optimumAt(popular.path, b), b);
    return optList(contest, side, user, side === 'popular' ? popular : personalized, b);
  });

/** For each measure, the score of each of the `scoredUsers`. */
export function scoreServed(served: Served, heldOut: Slice, measures: Measure[]): Float64Array[] {
  const users = scoredUsers(heldOut);
  return measures.map((measure) => {
    const scorer = scorerFor(measure, heldOut);
    return Float64Array.from(users, (user) => scorer(user, listOf(served, user)));
  });
}
