import type { Slice } from '../../core/data/slice';
import type { CprSettings } from '../../core/models/cpr';
import { fitCprPosterior } from '../../core/pairwise/cprEstimator';
import type { Progress } from '../../core/progress';

export const cprPosterior = (
  input: { known: Slice; settings: CprSettings; seed: string },
  progress: Progress,
) => fitCprPosterior(input.known, input.settings, input.seed, progress);
