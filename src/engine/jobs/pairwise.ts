import type { Numbers } from '../../core/data/events';
import { cutSlice, type Slice } from '../../core/data/slice';
import type { Measure } from '../../core/measures/measures';
import { summarise, type Runs } from '../../core/measures/repeats';
import type { CprSettings } from '../../core/models/cpr';
import { fitCprPosterior } from '../../core/pairwise/cprEstimator';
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

export const summariseRepeats = (input: { runs: Runs[]; measures: Measure[] }) =>
  summarise(input.runs, input.measures);
