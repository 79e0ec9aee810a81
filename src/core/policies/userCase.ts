import { extent, range } from 'd3';
import { risk, type Moments } from '../portfolio/moments';
import { unpackPortfolio } from '../portfolio/packed';
import { optimumAt, rankingAt, weightsAt } from '../portfolio/path';
import type { Portfolio } from '../portfolio/portfolio';
import {
  caseOf,
  cases,
  ruleNames,
  rules,
  sides,
  type Case,
  type RuleName,
  type Side,
} from '../portfolio/switch';
import type { SwitchPortfolios } from './portfolios';

export interface UserPortfolios extends Record<Side, Portfolio> {
  /** Both lists are the popular one, which every rule then chooses. */
  fallback?: boolean;
}

/** A user's two portfolios, or nothing if there is nothing left to recommend. */
export function portfoliosOf(portfolios: SwitchPortfolios, user: number): UserPortfolios | undefined {
  const [personalized, popular] = sides.map((side) => unpackPortfolio(portfolios[side], user));
  return personalized && popular && { personalized, popular, fallback: portfolios.fallback[user] === 1 };
}

/** A portfolio at one b. `ranking` holds positions in the base list. */
export interface WeightedPortfolio extends Portfolio, Moments {
  weights: number[];
  ranking: number[];
}

export const weightedAt = (portfolio: Portfolio, b: number): WeightedPortfolio => ({
  ...portfolio,
  ...optimumAt(portfolio.path, b),
  weights: weightsAt(portfolio.path, b),
  ranking: rankingAt(portfolio.path, b),
});

export interface UserCase extends Record<Side, WeightedPortfolio> {
  case: Case;
  choices: Record<RuleName, Side>;
  /** The two lists differ in order alone. */
  sameItems: boolean;
}

export function caseAt(userPortfolios: UserPortfolios, b: number): UserCase {
  const [personalized, popular] = sides.map((side) => weightedAt(userPortfolios[side], b));
  const choices = ruleNames.map((name) => [
    name,
    userPortfolios.fallback ? 'popular' : rules[name].choose(personalized, popular, b),
  ]);
  const own = Array.from(personalized.items);
  return {
    personalized,
    popular,
    case: caseOf(personalized, popular),
    choices: Object.fromEntries(choices) as Record<RuleName, Side>,
    sameItems:
      own.length === popular.items.length && Array.from(popular.items).every((item) => own.includes(item)),
  };
}

/**
 * How plainly a plot shows a user's case: the gap between the optima as a share of the plot, on whichever axis
 * that is smaller. It counts for less where a far optimum squeezes the items together.
 */
function clarity(userPortfolios: UserPortfolios, optima: Moments[]): number {
  const items = sides.flatMap((side) =>
    userPortfolios[side].mu.map((mean, k) => ({ mean, variance: userPortfolios[side].covariance[k][k] })),
  );
  const [rewardGap, riskGap] = [({ mean }: Moments) => mean, risk].map((axis) => {
    const span = (points: Moments[]) => extent(points, axis).reduce((low = 0, high = 0) => high - low) ?? 0;
    const whole = span([...items, ...optima]);
    return whole ? (span(optima) / whole) * (span(items) / whole) ** 2 : 0;
  });
  return Math.min(rewardGap, riskGap);
}

export type Examples = Record<(typeof cases)[number], number[]>;

/** The clearest users of each case `among` some, those who are `preferred` first. How their lists fared plays no part. */
export function clearestUsers(
  portfolios: SwitchPortfolios,
  b: number,
  count: number,
  preferred: (user: number) => boolean,
  among?: Uint8Array,
): Examples {
  const judged = range(portfolios.fallback.length).flatMap((user) => {
    const userPortfolios = among?.[user] === 0 ? undefined : portfoliosOf(portfolios, user);
    if (!userPortfolios) return [];
    const [personalized, popular] = sides.map((side) => optimumAt(userPortfolios[side].path, b));
    const merit = Number(preferred(user)) + clarity(userPortfolios, [personalized, popular]);
    return [{ user, case: caseOf(personalized, popular), merit }];
  });
  judged.sort((one, other) => other.merit - one.merit);
  const best = (kind: Case) =>
    judged
      .filter((entry) => entry.case === kind)
      .slice(0, count)
      .map(({ user }) => user);
  return Object.fromEntries(cases.map((kind) => [kind, best(kind)])) as Examples;
}
