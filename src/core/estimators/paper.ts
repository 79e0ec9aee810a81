import { mean } from 'd3';
import type { Slice } from '../data/slice';
import { itemsOf } from '../data/sparse';
import { cprPredictor, type CprPosterior } from '../pairwise/cprEstimator';
import type { Estimates } from '../portfolio/portfolio';
import type { Predictor } from './estimator';
import { project, type Gaussian } from './gaussian';
import { userPosterior, vectorsOf, type Pmf } from './pmf';
import { cosine, factorPearson, ratingCosine, type Similarity } from './similarity';

/** Where ρ comes from: the cosine of rating columns, or the Pearson correlation of item factors. */
export type CorrelationSource = 'cosine' | 'factors';

export const itemSimilarity = (pmf: Pmf, { ratings }: Slice, source: CorrelationSource): Similarity =>
  source === 'cosine' ? ratingCosine(ratings) : factorPearson(vectorsOf(pmf.item, pmf.size));

/** Zhang et al. 2013, section 4.1: μ and σ from the user's posterior, or the average user's for a popular list. */
export function paperPredictor(pmf: Pmf, known: Slice, source: CorrelationSource): Predictor {
  const vectors = vectorsOf(pmf.item, pmf.size);
  const similarity = itemSimilarity(pmf, known, source);
  function estimate(belief: Gaussian, items: ArrayLike<number>): Estimates {
    const projected = Array.from(items, (item) => project(belief, vectors[item]));
    return {
      mu: projected.map(({ mu }) => mu),
      sigma: projected.map(({ sigma }) => sigma),
      correlation: (i, j) => similarity(items[i], items[j]),
    };
  }
  return {
    forUser: (user, items) => estimate(userPosterior(pmf, vectors, known.ratings, user), items),
    forPopular: (_, items) => estimate(pmf.average, items),
  };
}

/** The papers' estimator, fitted: a posterior over each user's factors, from PMF or, among comparisons, from CPR. */
export type PaperFit = { pmf: Pmf; correlation: CorrelationSource } | { cprPosterior: CprPosterior };

export const predictorOf = (fit: PaperFit, known: Slice): Predictor =>
  'pmf' in fit ? paperPredictor(fit.pmf, known, fit.correlation) : cprPredictor(fit.cprPosterior, known);

/**
 * An option for Greedy, after Shi et al. 2012 as we read it: Σᵢⱼ = Σ_f s²_f·Vᵢf·Vⱼf, where s²_f is the mean of
 * (U_uf − Vᵢf)² over the items that the user rated.
 */
export function withLatentCovariance(base: Predictor, pmf: Pmf, { ratings }: Slice): Predictor {
  const vectors = vectorsOf(pmf.item, pmf.size);
  function replaceRisk(estimates: Estimates, user: number, items: ArrayLike<number>): Estimates {
    const spread = userPosterior(pmf, vectors, ratings, user).mean.map((own, f) =>
      Math.sqrt(mean(itemsOf(ratings, user), (item) => (own - vectors[item][f]) ** 2) ?? 0),
    );
    const scaled = Array.from(items, (item) => spread.map((s, f) => s * vectors[item][f]));
    return {
      mu: estimates.mu,
      sigma: scaled.map((vector) => Math.hypot(...vector)),
      correlation: (i, j) => cosine(scaled[i], scaled[j]),
    };
  }
  return {
    forUser: (user, items) => replaceRisk(base.forUser(user, items), user, items),
    forPopular: (user, items) => replaceRisk(base.forPopular(user, items), user, items),
  };
}
