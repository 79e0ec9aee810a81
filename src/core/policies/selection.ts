import { maxIndex, mean, range, sum } from 'd3';
import { differences, pairedTP } from '../measures/statistics';

const folds = 5;

/**
 * The index of the challenger that reliably beats the incumbent's per-user scores, if one does. The best of many
 * always looks good on the users that picked it, so what is tested is the picking itself: each fold of users
 * is scored under the challenger that is best on the other folds (one-sided paired t test, 5 %).
 */
export function reliableWinner(incumbent: Float64Array, challengers: Float64Array[]): number | undefined {
  if (!challengers.length) return undefined;
  const bestWithout = (fold: number) =>
    maxIndex(challengers, (scores) => sum(scores, (score, user) => (user % folds === fold ? 0 : score)));
  const picks = range(folds).map(bestWithout);
  const gains = differences(
    incumbent.map((_, user) => challengers[picks[user % folds]][user]),
    incumbent,
  );
  return (mean(gains) ?? 0) > 0 && pairedTP(gains) / 2 < 0.05 ? bestWithout(-1) : undefined;
}
