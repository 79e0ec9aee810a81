import { median } from 'd3';
import type { Appraiser, Units } from '../estimators/estimator';
import { listOf, type Lists } from '../models/model';
import {
  packPortfolios,
  recordLength,
  unpackPortfolio,
  type Portfolios,
  type Solved,
} from '../portfolio/packed';
import { solveSegment } from '../portfolio/path';
import { buildPortfolio, rankedItems, type Estimates, type Portfolio } from '../portfolio/portfolio';
import type { Side } from '../portfolio/switch';
import type { Progress } from '../progress';
import { Refusal } from '../refusal';
import type { Recommendations } from './recommendations';

/** Every user's two lists, valued and solved for every b. */
export interface Contest extends Record<Side, Portfolios> {
  n: number;
  fallback: Uint8Array;
  defaultB: number;
  /** The slider, the curves and adaptive b span a factor of 100 either side of this. */
  middleB: number;
  /** Among pairs a whole ranking is judged, so the base lists carry on where the top n ends. */
  continuations?: Record<Side, Lists>;
}

export interface ContestOptions {
  n: number;
  longOnly: boolean;
  /** False if the second list is another personal model's, which is then valued for the user as well. */
  baselineIsPopular: boolean;
  /** The units of an import's own estimates, if they are to be used. */
  ownUnits?: Units;
  /** An estimator's own. Otherwise both are the median over users of `levelB`, to two digits. */
  ownB?: Pick<Contest, 'defaultB' | 'middleB'>;
}

/** The b at which the optimum with short positions is level with the best item: s / (2(max μᵢ − y/x)). */
function levelB(portfolio: Portfolio): number | undefined {
  const segment = portfolio.path.longOnly ? solveSegment(portfolio) : portfolio.path.segments[0];
  const gap = segment ? Math.max(...portfolio.mu) - segment.mean : 0;
  return segment && segment.slope > 0 && gap > 1e-12 ? segment.slope / (2 * gap) : undefined;
}

/** 400 MB of portfolios for each list. */
const mostNumbers = 50e6;

export function buildContest(
  appraiser: Appraiser,
  lists: Record<Side, Recommendations>,
  { n, longOnly, baselineIsPopular, ownUnits, ownB }: ContestOptions,
  progress: Progress,
): Contest {
  const { fallback } = lists.personalized;
  const users = fallback.length;
  if (users * recordLength(n, longOnly) > mostNumbers) {
    throw new Refusal(
      `Lists of ${n} items for ${users} users would not fit in memory. Choose a shorter list.`,
    );
  }

  function solve(side: Side, user: number): Portfolio | undefined {
    const source = lists[side];
    const items = listOf(source, user, n);
    if (!items.length) return undefined;
    const popular = side === 'popular' && (baselineIsPopular || source.fallback[user]);
    const estimates = popular ? appraiser.forPopular(user, items) : appraiser.forUser(user, items);
    return buildPortfolio(
      items,
      { ...estimates, ...(ownUnits && ownEstimates(source, user, n, ownUnits)) },
      longOnly,
    );
  }

  const popular = packPortfolios(users, longOnly, (user) => {
    progress(user / users / 2);
    return solve('popular', user);
  });
  const levels: (number | undefined)[] = [];
  const personalized = packPortfolios(users, longOnly, (user) => {
    progress((1 + user / users) / 2);
    if (fallback[user] && baselineIsPopular) return unpackPortfolio(popular, user);
    const portfolio = solve('personalized', user);
    if (portfolio && !fallback[user]) levels.push(levelB(portfolio));
    return portfolio;
  });
  const level = Number((median(levels) ?? 1).toPrecision(2));
  return { n, personalized, popular, fallback, defaultB: level, middleB: level, ...ownB };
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
export function continued({ continuations }: Contest, side: Side, user: number, top: number[]): number[] {
  return continuations ? [...top, ...listOf(continuations[side], user).subarray(top.length)] : top;
}

export const optList = (contest: Contest, side: Side, user: number, solved: Solved, b: number): number[] =>
  continued(contest, side, user, rankedItems(solved, b));
