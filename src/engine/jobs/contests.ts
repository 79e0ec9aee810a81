import type { Slice } from '../../core/data/slice';
import { openEstimator, type Estimator } from '../../core/estimators/estimators';
import { withLatentCovariance } from '../../core/estimators/paper';
import {
  chooseCentre,
  fitPmf,
  fitPmfToLikes,
  type Centre,
  type Pmf,
  type PmfSettings,
} from '../../core/estimators/pmf';
import type { IalsSettings } from '../../core/models/ials';
import { buildContest, type ContestOptions } from '../../core/policies/contest';
import type { Recommendations } from '../../core/policies/recommendations';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';

export const pmfCentre = (input: { known: Slice; heldOut: Slice; settings: PmfSettings; seed: string }) =>
  chooseCentre(input.known, input.heldOut, input.settings, seeded(input.seed));

export const pmf = (
  input: { known: Slice; settings: PmfSettings; centre: Centre; seed: string },
  progress: Progress,
) => fitPmf(input.known, input.settings, input.centre, seeded(input.seed), progress);

export const pmfOfLikes = (
  input: { known: Slice; settings: IalsSettings; seed: string },
  progress: Progress,
) => fitPmfToLikes(input.known, input.settings, seeded(input.seed), progress);

interface ContestInput {
  known: Slice;
  estimator: Estimator;
  personalized: Recommendations;
  popular: Recommendations;
  options: ContestOptions;
  /** Takes Σ from these latent factors in place of the estimator's. */
  latent?: Pmf;
}

export function contest(
  { known, estimator, personalized, popular, options, latent }: ContestInput,
  progress: Progress,
) {
  const plain = openEstimator(estimator, known);
  const appraiser = latent ? withLatentCovariance(plain, latent, known) : plain;
  const lists = { personalized, popular };
  return {
    ...buildContest(appraiser, lists, options, progress),
    ...(known.feedback === 'pairs' && { continuations: lists }),
  };
}
