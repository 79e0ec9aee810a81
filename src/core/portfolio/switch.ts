import { quadraticUtility, risk, type Moments } from './moments';

export type Side = 'personalized' | 'popular';
export const sides = ['personalized', 'popular'] as const;

export const cases = [
  'personalized-dominates',
  'popular-dominates',
  'personalized-riskier',
  'popular-riskier',
] as const;
export type Case = (typeof cases)[number] | 'tie';

/** More by more than rounding: the same items in another order must come out equal. */
const exceeds = (a: number, b: number) => a - b > 1e-11 * (Math.abs(a) + Math.abs(b));

/** Strictly more reward at strictly less risk (Zhang et al. 2013, Eq. 5 and 6). */
export const dominates = (a: Moments, b: Moments): boolean =>
  exceeds(a.mean, b.mean) && exceeds(b.variance, a.variance);

const riskier = (a: Moments, b: Moments) => exceeds(a.mean, b.mean) && exceeds(a.variance, b.variance);

export function caseOf(personalized: Moments, popular: Moments): Case {
  if (dominates(personalized, popular)) return 'personalized-dominates';
  if (dominates(popular, personalized)) return 'popular-dominates';
  if (riskier(personalized, popular)) return 'personalized-riskier';
  return riskier(popular, personalized) ? 'popular-riskier' : 'tie';
}

export interface Rule {
  /** What the rule does, to follow its name in a sentence. */
  summary: string;
  /** The quantity that it compares, if it compares just one. */
  criterion?: { formula: string; value(moments: Moments, b: number): number };
  choose(personalized: Moments, popular: Moments, b: number): Side;
}

function comparing(
  summary: string,
  formula: string,
  value: (m: Moments, b: number) => number,
  sign = 1,
): Rule {
  return {
    summary,
    criterion: { formula, value },
    choose: (personalized, popular, b) =>
      exceeds(sign * value(popular, b), sign * value(personalized, b)) ? 'popular' : 'personalized',
  };
}

/** The switch rules of Zhang et al. 2013, Eq. 21–25. On a tie each personalizes. */
export const rules = {
  Mean: comparing('takes the higher reward', 'μ', ({ mean }) => mean),
  Var: comparing('takes the lower risk', 'σ', risk, -1),
  Lin: comparing('takes the higher μ − bσ', 'μ − bσ', (moments, b) => moments.mean - b * risk(moments)),
  Quad: comparing('takes the higher μ − bσ²', 'μ − bσ²', quadraticUtility),
  Dom: {
    summary: 'personalizes unless the other list has more reward at less risk',
    choose: (personalized, popular) => (dominates(popular, personalized) ? 'popular' : 'personalized'),
  } as Rule,
};

export type RuleName = keyof typeof rules;
export const ruleNames = Object.keys(rules) as RuleName[];
