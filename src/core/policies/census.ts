import type { Slice } from '../data/slice';
import { directionOf, isScored, scorerFor, type Measure } from '../measures/measures';
import { risk } from '../portfolio/moments';
import { unpackSolved } from '../portfolio/packed';
import { optimumAt, rankingAt } from '../portfolio/path';
import { caseOf, ruleNames, rules, sides, type Case, type RuleName, type Side } from '../portfolio/switch';
import { optList, type Contest } from './contest';

/** Every user's standing at some b. All arrays are by user. */
export interface Census {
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

/**
 * Takes a census at any b, or at each user's own. From one b to the next few rankings change, and only
 * those are scored again, so that it keeps up with a drag.
 */
export function censusTaker(
  contest: Contest,
  heldOut: Slice,
  measures: Measure[],
): (b: number | Float64Array) => Census {
  const users = contest.fallback.length;
  const scorers = measures.map((measure) => scorerFor(measure, heldOut));
  const [personalized, popular] = sides.map((side) => ({
    side,
    solved: Array.from(contest.fallback, (_, user) => unpackSolved(contest[side], user)),
    rankings: new Int8Array(users * contest.n).fill(-1),
    scores: measures.map(() => new Float64Array(users)),
  }));
  const scored = contest.fallback.map((_, user) => Number(isScored(heldOut, user)));
  const deciders = ruleNames.map((name) => rules[name]);

  function rescore({ side, solved, rankings, scores }: typeof popular, user: number, b: number): void {
    const own = solved[user];
    if (!own || !scored[user]) return;
    const ranking = rankingAt(own.path, b);
    const start = user * contest.n;
    if (ranking.every((position, rank) => rankings[start + rank] === position)) return;
    rankings.set(ranking, start);
    const list = optList(contest, side, user, own, b);
    scorers.forEach((scorer, index) => (scores[index][user] = scorer(user, list)));
  }

  return (riskAversion) => {
    const deltaMu = new Float64Array(users);
    const deltaSigma = new Float64Array(users);
    const cases = new Array<Case | undefined>(users).fill(undefined);
    const choices = ruleNames.map(() => new Uint8Array(users));
    for (let user = 0; user < users; user++) {
      const b = typeof riskAversion === 'number' ? riskAversion : riskAversion[user];
      rescore(personalized, user, b);
      rescore(popular, user, b);
      const [first, second] = [personalized.solved[user], popular.solved[user]];
      if (!first || !second) continue;
      const [own, common] = [optimumAt(first.path, b), optimumAt(second.path, b)];
      deltaMu[user] = own.mean - common.mean;
      deltaSigma[user] = risk(own) - risk(common);
      cases[user] = caseOf(own, common);
      for (let k = 0; k < deciders.length; k++)
        choices[k][user] = Number(deciders[k].choose(own, common, b) === 'popular');
    }
    return {
      measures,
      deltaMu,
      deltaSigma,
      cases,
      takesPopular: byKey(ruleNames, (name) => choices[ruleNames.indexOf(name)]),
      scores: byKey(sides, (side) =>
        (side === 'popular' ? popular : personalized).scores.map((s) => s.slice()),
      ),
    };
  };
}

/** What a policy scores for each of `users`. */
export function policyScores(
  census: Census,
  policy: OptPolicy,
  measure: Measure,
  users: Int32Array,
): Float64Array {
  const index = census.measures.indexOf(measure);
  const [own, common] = sides.map((side) => census.scores[side][index]);
  const direction = directionOf(measure);
  const chosen = policy in rules ? census.takesPopular[policy as RuleName] : undefined;
  const values = new Float64Array(users.length);
  for (let k = 0; k < users.length; k++) {
    const user = users[k];
    const popular =
      policy === 'Golden'
        ? direction * (common[user] - own[user]) > 0
        : (chosen?.[user] ?? policy === 'popular');
    values[k] = popular ? common[user] : own[user];
  }
  return values;
}
