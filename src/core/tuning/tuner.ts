import { cross, greatest, maxIndex } from 'd3';
import { exp } from '../../kernels';
import type { ParameterValues } from '../parameters';
import type { Progress } from '../progress';
import { nelderMead } from './nelderMead';

export interface Tuning {
  /** All that was tried, and the mean validation score of each. */
  grid: ParameterValues[];
  means: number[];
  best: number;
  winner: ParameterValues;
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

/** The point of a grid with the highest mean score; of equal ones, the first. */
export function bestOf(grid: ParameterValues[], means: number[]): Tuning {
  const best = maxIndex(means);
  return { grid, means, best, winner: grid[best] };
}

/** From some values, the rate, regularisation and epochs of SGD that have the highest `quality`, by Nelder–Mead. */
export function searchSimplex(
  from: ParameterValues,
  quality: (point: ParameterValues) => number,
  progress: Progress,
): ParameterValues {
  const tried = new Map<string, number>();
  function qualityAt(point: Start): number {
    const key = JSON.stringify(point);
    if (!tried.has(key)) tried.set(key, quality({ ...from, ...point }));
    progress(Math.min(1, tried.size / (starts.length + evaluations)));
    return tried.get(key)!;
  }
  const start = greatest(starts, qualityAt)!;
  return {
    ...from,
    ...moved(
      start,
      nelderMead((steps) => -qualityAt(moved(start, steps)), [0, 0, 0], evaluations),
    ),
  };
}
