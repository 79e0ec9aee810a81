import type { Slice } from '../data/slice';
import { scoredUsers, scorerFor, type Measure } from '../measures/measures';
import { listOf, type ListedItems } from '../models/model';
import { greedyOrder } from '../portfolio/greedy';
import { unpackPortfolio, unpackSolved } from '../portfolio/packed';
import { continued, optList, type ListPortfolios } from './portfolios';

/** What a policy shows each user, in order. */
export type TopLists = ListedItems;

export function topLists(
  users: number,
  depth: number,
  listFor: (user: number) => ArrayLike<number>,
): TopLists {
  const item = new Int32Array(users * depth).fill(-1);
  for (let user = 0; user < users; user++) item.set(listFor(user), user * depth);
  return { depth, item };
}

/** One b for all, or each user's own. */
export type RiskAversion = number | Float64Array;

export const riskAversionOf = (b: RiskAversion, user: number): number =>
  typeof b === 'number' ? b : b[user];

const rerankers = {
  Greedy(portfolios: ListPortfolios, user: number, b: number) {
    const portfolio = unpackPortfolio(portfolios, user);
    if (!portfolio) return [];
    const { items, mu, covariance } = portfolio;
    const top = greedyOrder(mu, (i, j) => covariance[i][j], b).map((position) => items[position]);
    return continued(portfolios, user, top);
  },
  Opt(portfolios: ListPortfolios, user: number, b: number) {
    const solved = unpackSolved(portfolios, user);
    return solved ? optList(portfolios, user, solved, b) : [];
  },
};

export type Reranker = keyof typeof rerankers;

export const rerank = (portfolios: ListPortfolios, reranker: Reranker, b: RiskAversion): TopLists =>
  topLists(portfolios.fallback.length, portfolios.continuation?.depth ?? portfolios.n, (user) =>
    rerankers[reranker](portfolios, user, riskAversionOf(b, user)),
  );

/** For each user, the one of `sources` that `choice` gives the index of. */
export function chooseLists(
  sources: TopLists[],
  choice: Uint8Array,
  depth = Math.min(...sources.map((lists) => lists.depth)),
): TopLists {
  return topLists(choice.length, depth, (user) => listOf(sources[choice[user]], user, depth));
}

/** For each measure, the score of each of the `scoredUsers`. */
export function scoreLists(lists: TopLists, heldOut: Slice, measures: Measure[]): Float64Array[] {
  const users = scoredUsers(heldOut);
  return measures.map((measure) => {
    const scorer = scorerFor(measure, heldOut);
    return Float64Array.from(users, (user) => scorer(user, listOf(lists, user)));
  });
}

/** Each scored user's scores, summed over some windows: a user who is scored in several is one user. */
export function scoresByUser(windows: { lists: TopLists; heldOut: Slice }[], measure: Measure): Float64Array {
  const totals = new Map<number, number>();
  for (const { lists, heldOut } of windows) {
    const scorer = scorerFor(measure, heldOut);
    for (const user of scoredUsers(heldOut))
      totals.set(user, (totals.get(user) ?? 0) + scorer(user, listOf(lists, user)));
  }
  return Float64Array.from(totals.values());
}
