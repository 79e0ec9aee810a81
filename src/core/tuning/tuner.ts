import { cross, greatest } from 'd3';
import { exp } from '../../kernels';
import { select } from '../measures/selection';
import { meanOf } from '../measures/statistics';
import type { ParameterValues } from '../parameters';
import { within, type Progress } from '../progress';
import { nelderMead } from './nelderMead';

/** What is tried: every point of a grid or, from some values, the rate, regularisation and epochs of SGD by Nelder–Mead. */
export type Search = { grid: ParameterValues[] } | { simplexFrom: ParameterValues };

/** The validation scores, of users or of repeats, at each of some points. */
export type Objective = (points: ParameterValues[], progress: Progress) => Float64Array[];

export interface Tuning {
  /** All that was tried, and the mean validation score of each. */
  grid: ParameterValues[];
  means: number[];
  best: number;
  winner: ParameterValues;
  /** Each validation user's score under what is best for the other users: what the search is worth. */
  outOfFold: Float64Array;
}

/** From a single start the simplex gets stuck, so it starts from the best of these. */
const starts = cross([0.005, 0.05], [5, 20, 60], (rate, epochs) => ({ rate, regularisation: 0.05, epochs }));
const evaluations = 24;
const mostEpochs = 120;

type Start = (typeof starts)[number];

/** Steps of the simplex multiply the values. They are rounded, so that they can be quoted and used again. */
function moved({ rate, regularisation, epochs }: Start, steps: number[]): Start {
  const rounded = (value: number) => Number(value.toPrecision(2));
  return {
    rate: rounded(rate * exp(steps[0])),
    regularisation: rounded(regularisation * exp(steps[1])),
    epochs: Math.min(mostEpochs, Math.max(1, Math.round(epochs * exp(-steps[2] / 2)))),
  };
}

function searchSimplex(from: ParameterValues, objective: Objective, progress: Progress) {
  const places = new Map<string, number>();
  const [grid, scores]: [ParameterValues[], Float64Array[]] = [[], []];
  function placeOf(point: Start): number {
    const key = JSON.stringify(point);
    if (!places.has(key)) {
      const [done, next] = [0, 1].map((k) => Math.min(1, (grid.length + k) / (starts.length + evaluations)));
      places.set(key, grid.push({ ...from, ...point }) - 1);
      scores.push(...objective(grid.slice(-1), within(progress, done, next)));
    }
    return places.get(key)!;
  }
  const quality = (point: Start) => meanOf(scores[placeOf(point)]);
  const start = greatest(starts, quality)!;
  const best = placeOf(
    moved(
      start,
      nelderMead((steps) => -quality(moved(start, steps)), [0, 0, 0], evaluations),
    ),
  );
  return { grid, scores, best };
}

export function tune(search: Search, objective: Objective, progress: Progress): Tuning {
  const tried =
    'grid' in search
      ? { grid: search.grid, scores: objective(search.grid, progress), best: undefined }
      : searchSimplex(search.simplexFrom, objective, progress);
  const { grid, scores } = tried;
  const selection = select(scores);
  const best = tried.best ?? selection.best;
  return { grid, means: scores.map(meanOf), best, winner: grid[best], outOfFold: selection.outOfFold };
}
