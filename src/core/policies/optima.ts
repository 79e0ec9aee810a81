import { directionOf, type Measure } from '../measures/measures';
import { risk } from '../portfolio/moments';
import {
  caseOf,
  cases as caseNames,
  ruleNames,
  rules,
  sides,
  type Case,
  type RuleName,
  type Side,
} from '../portfolio/switch';
import type { SwitchPortfolios } from './portfolios';
import { OptimumCache, type Scoring } from './optimumCache';
import { riskAversionOf, type RiskAversion } from './topLists';

/** Every user's two optima at some b. All arrays are by user. */
export interface Optima {
  measures: Measure[];
  /** Personalized less popular, at the two optima. */
  deltaMu: Float64Array;
  deltaSigma: Float64Array;
  /** Nothing for a user with nothing left to recommend. */
  cases: (Case | undefined)[];
  /** 1 where the rule takes the popular list. */
  takesPopular: Record<RuleName, Uint8Array>;
  /** What each Opt list scores on each measure; 0 for users who are skipped. */
  scores: Record<Side, Float64Array[]>;
}

/** A way to serve one of the two Opt lists. Golden takes whichever scores better, and so is an upper bound. */
export type OptPolicy = Side | RuleName | 'Golden';

const byKey = <K extends string, V>(keys: readonly K[], make: (key: K) => V) =>
  Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<K, V>;

/** Finds the optima at any b, or at each user's own, fast enough to keep up with a drag. */
export function trackOptima(
  portfolios: SwitchPortfolios,
  scoring?: Scoring,
  /** False where the cases are all that is wanted; `takesPopular` then stays 0. */
  deciding = true,
): (b: RiskAversion) => Optima {
  const users = portfolios.fallback.length;
  const caches = byKey(sides, (side) => new OptimumCache(portfolios[side], scoring));
  const deciders = deciding ? ruleNames.map((name) => rules[name]) : [];

  return (riskAversion) => {
    const deltaMu = new Float64Array(users);
    const deltaSigma = new Float64Array(users);
    const cases = new Array<Case | undefined>(users).fill(undefined);
    const choices = ruleNames.map(() => new Uint8Array(users));
    for (let user = 0; user < users; user++) {
      const b = riskAversionOf(riskAversion, user);
      const own = caches.personalized.optimumAt(user, b);
      const popular = caches.popular.optimumAt(user, b);
      if (!own || !popular) continue;
      deltaMu[user] = own.mean - popular.mean;
      deltaSigma[user] = risk(own) - risk(popular);
      cases[user] = caseOf(own, popular);
      for (let k = 0; k < deciders.length; k++)
        if (portfolios.fallback[user] || deciders[k].choose(own, popular, b) === 'popular')
          choices[k][user] = 1;
    }
    return {
      measures: scoring?.measures ?? [],
      deltaMu,
      deltaSigma,
      cases,
      takesPopular: byKey(ruleNames, (name) => choices[ruleNames.indexOf(name)]),
      scores: byKey(sides, (side) => caches[side].scores.map((scores) => scores.slice())),
    };
  };
}

/** How many users fall in each case. */
export function countCases({ cases }: Optima): Record<Case, number> {
  return byKey([...caseNames, 'tie'], (kind) => {
    let count = 0;
    for (let user = 0; user < cases.length; user++) if (cases[user] === kind) count++;
    return count;
  });
}

/** What a policy scores for each of `users`. */
export function optScores(
  optima: Optima,
  policy: OptPolicy,
  measure: Measure,
  users: Int32Array,
  /** Where to write them, for callers that only want their mean and ask often. */
  values = new Float64Array(users.length),
): Float64Array {
  const index = optima.measures.indexOf(measure);
  const [own, popular] = sides.map((side) => optima.scores[side][index]);
  if (policy === 'personalized' || policy === 'popular') {
    const scores = optima.scores[policy][index];
    for (let k = 0; k < users.length; k++) values[k] = scores[users[k]];
  } else if (policy === 'Golden') {
    const sign = directionOf(measure);
    for (let k = 0; k < users.length; k++)
      values[k] = sign * Math.max(sign * own[users[k]], sign * popular[users[k]]);
  } else {
    const either = [own, popular];
    const takesPopular = optima.takesPopular[policy];
    for (let k = 0; k < users.length; k++) values[k] = either[takesPopular[users[k]]][users[k]];
  }
  return values;
}
