import { mean, range } from 'd3';
import { compact } from '../data/compact';
import type { Slice } from '../data/slice';
import { itemCounts, rowCount, type Ratings } from '../data/sparse';
import { evenlySpaced } from '../hits/sample';
import { ials, type IalsSettings } from '../models/ials';
import type { Factors } from '../models/model';
import { alsParameters, type AlsSettings, type Parameters } from '../parameters';
import { dot } from '../portfolio/moments';
import { silent, type Progress } from '../progress';
import type { Rng } from '../random';
import { fitAls } from './als';
import {
  averageBelief,
  isotropic,
  posterior,
  withEvidence,
  type Gaussian,
  type Information,
} from './gaussian';

/** What the factors shrink toward, and so the prior mean: 0 as in the paper, or the mean vector. */
export type Centre = 'zero' | 'mean';

export const pmfParameters: Parameters<AlsSettings & { centre: Centre | 'auto' }> = {
  ...alsParameters({ factors: 10, regularisation: 5, iterations: 15 }, [1, 64]),
  centre: {
    label: 'Shrinks toward',
    default: 'auto',
    options: { auto: 'What validates', zero: 'Zero', mean: 'The mean' },
  },
};

/** The fixed item factors, and all else that a user's posterior follows from (Zhang et al. 2013, Eq. 12–16). */
export interface Pmf {
  size: number;
  item: Float32Array;
  prior: Information;
  noise: number;
  /** For plain likes, what each counts as in place of a rating. */
  target?: number;
  average: Gaussian;
}

export const vectorsOf = (values: Float32Array, size: number): Float32Array[] =>
  range(values.length / size).map((row) => values.subarray(row * size, (row + 1) * size));

export function userPosterior(
  { prior, noise, target }: Omit<Pmf, 'average'>,
  vectors: Float32Array[],
  { offsets, item, value }: Ratings,
  user: number,
): Gaussian {
  const [from, to] = [offsets[user], offsets[user + 1]];
  const rows: Float32Array[] = [];
  for (let row = from; row < to; row++) rows.push(vectors[item[row]]);
  return posterior(prior, rows, target ? rows.map(() => target) : value.subarray(from, to), noise);
}

/** The mean of `loss(prediction, rating)` over the rows whose item passes `counts`. */
function meanLoss(factors: Factors, ratings: Ratings, loss: Loss, counts = (_item: number) => true): number {
  const items = vectorsOf(factors.item, factors.size);
  let sum = 0;
  let rows = 0;
  vectorsOf(factors.user, factors.size).forEach((vector, user) => {
    for (let row = ratings.offsets[user]; row < ratings.offsets[user + 1]; row++) {
      if (!counts(ratings.item[row])) continue;
      sum += loss(dot(vector, items[ratings.item[row]]), ratings.value[row]);
      rows++;
    }
  });
  return rows ? sum / rows : 0;
}

type Loss = (prediction: number, rating: number) => number;
const squared: Loss = (prediction, rating) => (prediction - rating) * (prediction - rating);

/** A perfect fit of a tiny dataset would otherwise leave no doubt at all, and nothing to divide by. */
const leastNoise = 1e-6;

const activeUsers = (ratings: Ratings) => range(ratings.users).filter((user) => rowCount(ratings, user) > 0);

/** A posterior for each of more users than this would take longer than the fit, and hardly move their mean. */
const mostAveraged = 25_000;

function withAverage(pmf: Omit<Pmf, 'average'>, ratings: Ratings): Pmf {
  const vectors = vectorsOf(pmf.item, pmf.size);
  const beliefOf = (user: number) => userPosterior(pmf, vectors, ratings, user);
  return {
    ...pmf,
    average: averageBelief(evenlySpaced(activeUsers(ratings), mostAveraged), pmf.size, beliefOf),
  };
}

/** The noise is the training mean squared error, and the prior covariance is (noise/λ)·I. */
export function fitPmf(
  { ratings }: Slice,
  settings: AlsSettings,
  centre: Centre,
  rng: Rng,
  progress: Progress,
): Pmf {
  const factors = fitAls(ratings, settings, centre, rng, progress);
  const { size, item } = factors;
  const noise = Math.max(leastNoise, meanLoss(factors, ratings, squared));
  const users = activeUsers(ratings);
  const priorMean = range(size).map((f) =>
    centre === 'mean' ? (mean(users, (user) => factors.user[user * size + f]) ?? 0) : 0,
  );
  return withAverage(
    { size, item, noise, prior: isotropic(priorMean, noise / settings.regularisation) },
    ratings,
  );
}

/**
 * For plain likes, the same regression on iALS's targets: every item is a 0 of weight 1, which the prior
 * absorbs, and a like is a 1 of weight 1 + α, which adds as much as a target of (1 + α)/α with weight α.
 */
export function fitPmfToLikes(slice: Slice, settings: IalsSettings, rng: Rng, progress: Progress): Pmf {
  if (slice.timeline) {
    const { slice: met, items } = compact(slice);
    const pmf = fitPmfToLikes({ ...met, timeline: false }, settings, rng, progress);
    const item = new Float32Array(slice.likes.items * pmf.size);
    vectorsOf(pmf.item, pmf.size).forEach((vector, k) => item.set(vector, items[k] * pmf.size));
    return { ...pmf, item };
  }
  const factors = ials.fit(slice, settings, rng, progress);
  const { size, item } = factors;
  const { confidence, regularisation } = settings;
  const zero = range(size).map(() => 0);
  const gramOf = (values: Float32Array, start: Information, noise: number) => {
    const vectors = vectorsOf(values, size);
    return withEvidence(start, vectors, new Uint8Array(vectors.length), noise);
  };
  const [userGram, itemGram] = [factors.user, item].map((values) =>
    gramOf(values, isotropic(zero, Infinity), 1).precision.flat(),
  );
  const { likes } = slice;
  const correction = meanLoss(factors, likes, (p) => (1 + confidence) * squared(p, 1) - squared(p, 0));
  const error = (dot(userGram, itemGram) + correction * likes.item.length) / (likes.users * likes.items || 1);
  const noise = Math.max(leastNoise, error);
  const prior = gramOf(item, isotropic(zero, noise / regularisation), noise);
  return withAverage(
    { size, item, prior, noise: noise / confidence, target: (1 + confidence) / confidence },
    likes,
  );
}

export interface CentreChoice {
  centre: Centre;
  /** Validation RMSE of the paper's fit, and of always guessing the training mean. */
  rmse: number;
  constantRmse: number;
}

/** On sparse data the paper's fit predicts worse than a constant; then it is better to shrink toward the mean. */
export function chooseCentre(known: Slice, heldOut: Slice, settings: AlsSettings, rng: Rng): CentreChoice {
  const factors = fitAls(known.ratings, settings, 'zero', rng, silent);
  const counts = itemCounts(known.ratings);
  const constant = mean(known.ratings.value) ?? 0;
  const [rmse, constantRmse] = [squared, (_: number, rating: number) => squared(constant, rating)].map(
    (loss) => Math.sqrt(meanLoss(factors, heldOut.ratings, loss, (item) => counts[item] > 0)),
  );
  return { centre: rmse > constantRmse ? 'mean' : 'zero', rmse, constantRmse };
}
