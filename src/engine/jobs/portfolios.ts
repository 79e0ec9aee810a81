import type { Slice } from '../../core/data/slice';
import { estimators, type EstimatorId, type EstimatorParts } from '../../core/estimators/estimators';
import { withLatentCovariance } from '../../core/estimators/paper';
import { chooseCentre, fitPmf, fitPmfToLikes, type Centre, type Pmf } from '../../core/estimators/pmf';
import type { IalsSettings } from '../../core/models/ials';
import type { AlsSettings } from '../../core/parameters';
import { solvePortfolios, type ListPortfolios, type PortfolioOptions } from '../../core/policies/portfolios';
import type { Recommendations } from '../../core/policies/recommendations';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';

export const pmfCentre = (input: { known: Slice; heldOut: Slice; settings: AlsSettings; seed: string }) =>
  chooseCentre(input.known, input.heldOut, input.settings, seeded(input.seed));

export const pmf = (
  input: { known: Slice; settings: AlsSettings; centre: Centre; seed: string },
  progress: Progress,
) => fitPmf(input.known, input.settings, input.centre, seeded(input.seed), progress);

export const pmfOfLikes = (
  input: { known: Slice; settings: IalsSettings; seed: string },
  progress: Progress,
) => fitPmfToLikes(input.known, input.settings, seeded(input.seed), progress);

interface PortfoliosInput {
  known: Slice;
  estimator: EstimatorId;
  parts: EstimatorParts;
  lists: Recommendations;
  options: PortfolioOptions;
  /** Takes Σ from these latent factors in place of the estimator's. */
  latent?: Pmf;
}

export function portfolios(
  { known, estimator, parts, lists, options, latent }: PortfoliosInput,
  progress: Progress,
): ListPortfolios {
  const plain = estimators[estimator].open(parts, known);
  const predictor = latent ? withLatentCovariance(plain, latent, known) : plain;
  return {
    ...solvePortfolios(predictor, lists, options, progress),
    ...(known.feedback === 'pairs' && { continuation: lists }),
  };
}
