import type { Numbers } from '../../core/data/events';
import { cutSlice, type Slice } from '../../core/data/slice';
import type { Measure } from '../../core/measures/measures';
import type { CprSettings } from '../../core/models/cpr';
import { fitCprPosterior } from '../../core/pairwise/cprEstimator';
import { runMethod, tune, type Run } from '../../core/pairwise/given/experiment';
import type { Trial } from '../../core/pairwise/given/judge';
import { summarise, type MethodRuns } from '../../core/pairwise/given/summary';
import { fitVisitorModel } from '../../core/pairwise/visitorModel';
import type { Progress } from '../../core/progress';

export const cprPosterior = (
  input: { known: Slice; settings: CprSettings; seed: string },
  progress: Progress,
) => fitCprPosterior(input.known, input.settings, input.seed, progress);

export function visitorModel(input: { data: Numbers; genres: number[][] | undefined }, progress: Progress) {
  // It never reads the slice's likes, so any threshold will do.
  const whole = cutSlice(input.data, () => true, Infinity, true);
  return fitVisitorModel(whole, input.genres, progress);
}

export const tuneGiven = (
  { trials, ...run }: { trials: Trial[] } & Parameters<typeof tune>[1],
  progress: Progress,
) => tune(trials, run, progress);

export const runGiven = ({ trial, ...run }: { trial: Trial } & Run, progress: Progress) =>
  runMethod(trial, run, progress);

export const summariseGiven = (input: { runs: MethodRuns[]; measures: Measure[] }) =>
  summarise(input.runs, input.measures);
