import { deviation } from 'd3';
import { log } from '../../kernels';
import { hitsOf, type Slice } from '../data/slice';
import { itemCounts, rowCount } from '../data/sparse';
import { project } from '../estimators/gaussian';
import { userPosterior, vectorsOf, type Pmf } from '../estimators/pmf';
import { listOf, type Lists } from '../models/model';
import { timeDescriber } from './timeSignals';

/** What the learned estimator looks at: several models' lists, and PMF. */
export interface Signals {
  lists: Lists[];
  pmf: Pmf;
}

export const poolSize = 40;

/** A user's best candidates over all the lists, by reciprocal rank Σ 1/(10 + rank). */
export function poolOf(lists: Lists[], user: number, size = poolSize): number[] {
  const merit = new Map<number, number>();
  for (const list of lists)
    listOf(list, user).forEach((item, k) => merit.set(item, (merit.get(item) ?? 0) + 1 / (11 + k)));
  return [...merit]
    .sort(([a, first], [b, second]) => second - first || a - b)
    .slice(0, size)
    .map(([item]) => item);
}

/** An item as the regression sees it, and PMF's doubt about it. */
export interface Described {
  features: Float32Array;
  doubt: number;
}

/** Describes any items for a user. Logarithms come from the kernels, so that every browser learns the same. */
export function describer(
  { lists, pmf }: Signals,
  slice: Slice,
): (user: number, items: ArrayLike<number>) => Described[] {
  const { ratings } = slice;
  const likes = hitsOf(slice);
  const inTime = slice.timeline ? timeDescriber(slice) : undefined;
  const vectors = vectorsOf(pmf.item, pmf.size);
  const [rated, liked] = [ratings, likes].map(itemCounts);
  const likeRate = (likes.item.length + 1) / (ratings.item.length + 1);
  const logRate = (hits: number, tries: number, prior: number) =>
    log((hits + prior * likeRate) / (tries + prior));

  return (user, items) => {
    const history = log(1 + rowCount(ratings, user));
    const generosity = logRate(rowCount(likes, user), rowCount(ratings, user), 3);
    const timesOf = inTime?.(user);
    const belief = userPosterior(pmf, vectors, ratings, user);
    const views = lists.map((list) => {
      const ranked = listOf(list, user);
      const scores = list.score.subarray(user * list.depth, user * list.depth + ranked.length);
      return {
        ranked,
        scores,
        last: scores.at(-1) ?? 0,
        spread: deviation(scores) || 1,
        beyond: 1.5 * list.depth,
      };
    });
    return Array.from(items, (item) => {
      const { mu, sigma } = project(belief, vectors[item]);
      const quality = logRate(liked[item], rated[item], 10);
      const features = [1, history, generosity, log(1 + rated[item]), sigma];
      features.push(mu, Math.min(mu, 4.3), Math.min(mu, 3.6), mu * history, mu * generosity);
      features.push(quality, quality * history, quality * generosity);
      for (const { ranked, scores, last, spread, beyond } of views) {
        const place = ranked.indexOf(item);
        const [rank, score] = place < 0 ? [log(beyond), last] : [log(place + 1), scores[place]];
        features.push(rank, rank * history, score, (score - last) / spread);
      }
      if (timesOf) features.push(...timesOf(item));
      return { features: new Float32Array(features), doubt: sigma };
    });
  };
}
