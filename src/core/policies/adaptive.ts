import { greatest, range, sum } from 'd3';

/** `count` values of b, evenly spaced on a log scale over a factor of 100 either side of `centre`. */
export const gridAround = (centre: number, count: number): number[] =>
  range(count).map((step) => centre * 10 ** ((4 * step) / (count - 1) - 2));

/**
 * Each user's bᵤ (Zhang et al. 2013, section 4.3.2): the b of best score summed over the folds, where
 * `folds[f][g]` holds every user's score at `grid[g]`. Ties go to the b nearest the one that is best over all users.
 */
export function chooseAdaptiveB(grid: number[], folds: Float64Array[][]): Float64Array {
  const steps = range(grid.length);
  const totals = steps.map((step) => folds[0][step].map((_, user) => sum(folds, (fold) => fold[step][user])));
  const overall = greatest(steps, (step) => sum(totals[step]))!;
  const byPreference = steps.toSorted((a, b) => Math.abs(a - overall) - Math.abs(b - overall));
  return totals[0].map((_, user) => {
    const best = byPreference.reduce((leader, step) =>
      totals[step][user] > totals[leader][user] + 1e-12 ? step : leader,
    );
    return grid[best];
  });
}
