import type { Gaussian } from '../estimators/gaussian';
import { dot } from '../portfolio/moments';
import type { Comparison, TasteSpace } from '../pairwise/laplace';
import { sigmoid } from '../logistic';
import type { Answer, Reply } from './replies';
import { expectedScore } from './visitor';

export type PairQuestion = [first: number, second: number];

/** A question of which neither, either or both items are settled already. */
export type Seats = [first?: number, second?: number];

const outcomes: Partial<Record<Reply, number>> = { first: 1, equal: 0.5, second: 0 };

export const isComparison = ({ reply }: Answer): boolean => reply in outcomes;

const pairKey = (a: number, b: number) => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** The answers that compare two items. Of two about the same pair, the later stands. */
export function comparisonsIn(answers: Answer[]): Comparison[] {
  const latest = new Map<string, Comparison>();
  for (const { first, second, reply } of answers) {
    const outcome = outcomes[reply];
    if (outcome !== undefined) latest.set(pairKey(first, second), { first, second, outcome });
  }
  return [...latest.values()];
}

/** After "don't know", the item that the visitor does know keeps its place. */
export function keptAfter(answer: Answer | undefined): Seats {
  if (answer?.reply === 'first unknown') return [undefined, answer.second];
  return answer?.reply === 'second unknown' ? [answer.first] : [];
}

/** Whether the visitor knows each item that has come up, by their latest word on it. */
function acquaintance(answers: Answer[]): Map<number, boolean> {
  const knows = new Map<number, boolean>();
  for (const { first, second, reply } of answers) {
    knows.set(first, reply !== 'first unknown' && reply !== 'both unknown');
    knows.set(second, reply !== 'second unknown' && reply !== 'both unknown');
  }
  return knows;
}

/**
 * The pair of largest p(1 − p)·dᵀCd, where the outcome is open and the belief is vague, among `items` and those that
 * the visitor knows. Two things temper that. An item tells less each time that it is compared, as its residual comes
 * with it. And a new item counts only by the chance that the visitor knows it, going by their answers so far.
 * Gives nothing once every pair has been asked.
 */
export function nextQuestion(
  space: TasteSpace,
  belief: Gaussian,
  items: number[],
  answers: Answer[],
  seats: Seats,
): PairQuestion | undefined {
  const seated = seats.filter((item) => item !== undefined);
  if (seated.length === 2) return seated as PairQuestion;
  const knows = acquaintance(answers);
  const knownShare = (3 + [...knows.values()].filter(Boolean).length) / (3 + knows.size);
  const compared = comparisonsIn(answers);
  const candidates = [...new Set([...seated, ...items, ...knows.keys()])]
    .filter((item) => knows.get(item) !== false || seated.includes(item))
    .map((item) => {
      const vector = space.vectors[item];
      const spread = belief.covariance.map((row) => dot(row, vector));
      const met = compared.flatMap(({ first, second }) =>
        first === item ? second : second === item ? first : [],
      );
      const familiarity = knows.has(item) ? 1 : knownShare;
      const score = expectedScore(space, belief, item);
      const variance = dot(spread, vector);
      return { item, vector, spread, variance, sigma: Math.sqrt(variance), score, met, familiarity };
    });

  let best: PairQuestion | undefined;
  let most = -Infinity;
  for (let i = 0; i < (seated.length || candidates.length); i++) {
    const a = candidates[i];
    for (let j = i + 1; j < candidates.length; j++) {
      const b = candidates[j];
      const tempering = (a.familiarity * b.familiarity) / (1 + a.met.length + b.met.length);
      // Most pairs cannot win even if their outcome is wide open. The first bound also takes their doubts to add up.
      if ((tempering * (a.sigma + b.sigma) ** 2) / 4 < most) continue;
      const variance = a.variance + b.variance - 2 * dot(a.spread, b.vector);
      if ((tempering * variance) / 4 < most) continue;
      const chance = sigmoid(a.score - b.score);
      const worth = chance * (1 - chance) * variance * tempering;
      if (worth > most && !a.met.includes(b.item)) [best, most] = [[a.item, b.item], worth];
    }
  }
  if (!best) return seated.length ? nextQuestion(space, belief, items, answers, []) : undefined;
  // Left alone, the better-known item would always come first.
  const swap = seated.length ? seats[0] === undefined : (best[0] + best[1]) % 2 === 1;
  return swap ? [best[1], best[0]] : best;
}
