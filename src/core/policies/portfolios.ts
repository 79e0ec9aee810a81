import { median } from 'd3';
import type { Predictor, Units } from '../estimators/estimator';
import { listOf, type Lists } from '../models/model';
import { packPortfolios, recordLength, type Portfolios, type Solved } from '../portfolio/packed';
import { solveSegment } from '../portfolio/path';
import { buildPortfolio, rankedItems, type Estimates, type Portfolio } from '../portfolio/portfolio';
import type { Side } from '../portfolio/switch';
import type { Progress } from '../progress';
import { Refusal } from '../refusal';
import type { Recommendations } from './recommendations';

/** Every user's top n of one list, valued and solved for every b. */
export interface ListPortfolios extends Portfolios {
  n: number;
  /** 1 for a user who gets the popular list in its place. */
  fallback: Uint8Array;
  /** The median over users of `levelB`, to two digits. */
  levelB: number;
  /** Among pairs a whole ranking is judged, so the base list carries on where the top n ends. */
  continuation?: Lists;
}

/** The two lists that a switch chooses between. */
export interface SwitchPortfolios extends Record<Side, ListPortfolios> {
  /** 1 for a user whose two lists are both the popular one, and so get that whatever the rule. */
  fallback: Uint8Array;
  /** The slider, the curves and adaptive b span a factor of 100 either side of this. */
  defaultB: number;
}

export interface PortfolioOptions {
  n: number;
  longOnly: boolean;
  /** False for a list that is the same for everyone, and is valued as such. */
  personal: boolean;
  /** The units of an import's own estimates, if they are to be used. */
  ownUnits?: Units;
}

/** The b at which the optimum with short positions is level with the best item: s / (2(max μᵢ − y/x)). */
function levelB(portfolio: Portfolio): number | undefined {
  const segment = portfolio.path.longOnly ? solveSegment(portfolio) : portfolio.path.segments[0];
  const gap = segment ? Math.max(...portfolio.mu) - segment.mean : 0;
  return segment && segment.slope > 0 && gap > 1e-12 ? segment.slope / (2 * gap) : undefined;
}

/** 400 MB of portfolios for each list. */
const mostNumbers = 50e6;

export function solvePortfolios(
  predictor: Predictor,
  lists: Recommendations,
  { n, longOnly, personal, ownUnits }: PortfolioOptions,
  progress: Progress,
): ListPortfolios {
  const { fallback } = lists;
  const users = fallback.length;
  if (users * recordLength(n, longOnly) > mostNumbers) {
    throw new Refusal(
      `Lists of ${n} items for ${users} users would not fit in memory. Choose a shorter list.`,
    );
  }
  const levels: (number | undefined)[] = [];
  const packed = packPortfolios(users, longOnly, (user) => {
    progress(user / users);
    const items = listOf(lists, user, n);
    if (!items.length) return undefined;
    const own = personal && !fallback[user];
    const estimates = own ? predictor.forUser(user, items) : predictor.forPopular(user, items);
    const imported = ownUnits && ownEstimates(lists, user, n, ownUnits);
    const portfolio = buildPortfolio(items, { ...estimates, ...imported }, longOnly);
    if (own) levels.push(levelB(portfolio));
    return portfolio;
  });
  return { ...packed, n, fallback, levelB: Number((median(levels) ?? 1).toPrecision(2)) };
}

function ownEstimates(lists: Recommendations, user: number, n: number, units: Units): Partial<Estimates> {
  const { mu, sigma, depth, fallback } = lists;
  if (!mu || !sigma || fallback[user]) return {};
  const own = (values: Float32Array) =>
    Array.from(listOf(lists, user, n), (_, k) => values[user * depth + k]);
  return {
    mu: own(mu).map((value) => (value - units.offset) / units.factor),
    sigma: own(sigma).map((value) => value / units.factor),
  };
}

/** A reranked top n, followed by the rest of its base list where whole rankings are judged. */
export function continued({ continuation }: ListPortfolios, user: number, top: number[]): number[] {
  return continuation ? [...top, ...listOf(continuation, user).subarray(top.length)] : top;
}

export const optList = (portfolios: ListPortfolios, user: number, solved: Solved, b: number): number[] =>
  continued(portfolios, user, rankedItems(solved, b));
