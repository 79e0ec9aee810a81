import { maxIndex, mean, range, sum } from 'd3';
import { leastEvidence } from './gains';
import { pairedTP } from './significanceTests';
import { differences, significance } from './statistics';

const folds = 5;

/** The best of several candidates, and what choosing it is worth. */
export interface Selection {
  /** The index of the highest mean score; of equal ones, the first. */
  best: number;
  /** Each user's score under the candidate that is best on the other folds of users. */
  outOfFold: Float64Array;
}

/** The best of many always looks good on the users that picked it, so it is judged on others. */
export function select(candidates: Float64Array[]): Selection {
  const bestWithout = (fold: number) =>
    maxIndex(candidates, (scores) => sum(scores, (score, user) => (user % folds === fold ? 0 : score)));
  const picks = range(folds).map(bestWithout);
  return {
    best: bestWithout(-1),
    outOfFold: candidates[0].map((_, user) => candidates[picks[user % folds]][user]),
  };
}

/** Whether per-user scores are higher than the incumbent's by a one-sided paired t test at 5 %, for enough users. */
export function reliablyBeats(scores: Float64Array, incumbent: Float64Array): boolean {
  const gains = differences(scores, incumbent);
  const differing = gains.filter((gain) => gain !== 0).length;
  return differing >= leastEvidence.differing && mean(gains)! > 0 && pairedTP(gains) / 2 < significance;
}

/** The index of the challenger that reliably beats the incumbent, if one does. What is tested is the picking itself. */
export function reliableWinner(incumbent: Float64Array, challengers: Float64Array[]): number | undefined {
  if (!challengers.length) return undefined;
  const { best, outOfFold } = select(challengers);
  return reliablyBeats(outOfFold, incumbent) ? best : undefined;
}
