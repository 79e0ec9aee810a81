import type { Ratings } from '../data/sparse';
import { alternate } from '../models/alternate';
import type { Factors } from '../models/model';
import type { AlsSettings } from '../parameters';
import type { Progress } from '../progress';
import type { Rng } from '../random';

/**
 * Probabilistic matrix factorization of uncentred ratings: minimises Σ(r − pᵤ·qᵢ)² + λΣ‖pᵤ − p̄‖² + λΣ‖qᵢ − q̄‖².
 * The centres p̄ and q̄ are 0, or the mean user and item vectors of the step before.
 * A user or item with no rating gets the centre.
 */
export function fitAls(
  ratings: Ratings,
  { factors, regularisation, iterations }: AlsSettings,
  shrinkTo: 'zero' | 'mean',
  rng: Rng,
  progress: Progress,
): Factors {
  return alternate(ratings, { name: 'PMF', factors, regularisation, iterations, shrinkTo }, rng, progress);
}
