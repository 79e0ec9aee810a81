import { mean, range } from 'd3';
import type { SwitchPortfolios } from './portfolios';
import { caseAt, portfoliosOf } from './userCase';

/** Shares of the users who have a list of their own. */
export interface VerdictShares {
  /** Quad gives them that list. */
  personalized: number;
  /** Neither optimum leads. */
  tied: number;
  /** The chosen list's optimum holds several items. */
  mixed: number;
}

/** A smaller weight is written as 0.00. */
const leastWeight = 0.005;

export function verdictShares(portfolios: SwitchPortfolios, b: number): VerdictShares {
  const verdicts = range(portfolios.fallback.length).flatMap((user) => {
    const userPortfolios = portfolios.fallback[user] ? undefined : portfoliosOf(portfolios, user);
    if (!userPortfolios) return [];
    const found = caseAt(userPortfolios, b);
    const held = found[found.choices.Quad].weights.filter((weight) => Math.abs(weight) >= leastWeight);
    return {
      personalized: found.choices.Quad === 'personalized',
      tied: found.case === 'tie',
      mixed: held.length > 1,
    };
  });
  const share = (name: keyof VerdictShares) => mean(verdicts, (verdict) => Number(verdict[name])) ?? 0;
  return { personalized: share('personalized'), tied: share('tied'), mixed: share('mixed') };
}
