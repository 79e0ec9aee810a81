import { log } from '../../kernels';
import { hitsOf, type Slice } from '../data/slice';
import { itemCounts, rowCount } from '../data/sparse';
import { project } from '../estimators/gaussian';
import { userPosterior, vectorsOf, type Pmf } from '../estimators/pmf';
import { listOf, startOf, type Lists } from '../models/model';
import { timeDescriber } from './timeSignals';

/** What the learned estimator looks at: several models' lists, and PMF. */
export interface Signals {
  lists: Lists[];
  pmf: Pmf;
}

export const poolSize = 40;

/** Gives a user's best candidates over all the lists, by reciprocal rank Σ 1/(10 + rank). */
export function pooler(lists: Lists[], items: number, size = poolSize): (user: number) => number[] {
  const merit = new Float64Array(items);
  return (user) => {
    const listed: number[] = [];
    for (const list of lists) {
      const start = startOf(list, user);
      for (let rank = 0; rank < list.depth; rank++) {
        const candidate = list.item[start + rank];
        if (candidate < 0) break;
        if (!merit[candidate]) listed.push(candidate);
        merit[candidate] += 1 / (11 + rank);
      }
    }
    // Only those that can be in the pool are sorted.
    const floor = new Float64Array(listed.map((item) => merit[item])).sort().at(-size) ?? 0;
    const pool = listed.filter((item) => merit[item] >= floor).sort((a, b) => merit[b] - merit[a] || a - b);
    for (const item of listed) merit[item] = 0;
    return pool.slice(0, size);
  };
}

/** The sample standard deviation, by Welford's method; 1 where there is none to divide by. */
function spreadOf(values: Float32Array): number {
  let [mean, sum] = [0, 0];
  for (let k = 0; k < values.length; k++) {
    const delta = values[k] - mean;
    mean += delta / (k + 1);
    sum += delta * (values[k] - mean);
  }
  return sum > 0 ? Math.sqrt(sum / (values.length - 1)) : 1;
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

  const popularity = Float64Array.from(rated, (count) => log(1 + count));
  const qualities = Float64Array.from(rated, (count, item) => logRate(liked[item], count, 10));
  // By place from 1; at 0, what an item gets that is not in the list.
  const logRanks = lists.map(({ depth }) =>
    new Float64Array(depth + 1).map((_, place) => log(place || 1.5 * depth)),
  );
  const placeOf = new Int32Array(ratings.items);

  return (user, items) => {
    const history = log(1 + rowCount(ratings, user));
    const generosity = logRate(rowCount(likes, user), rowCount(ratings, user), 3);
    const belief = userPosterior(pmf, vectors, ratings, user);
    const timesOf = inTime?.(user);
    const ownCount = 13;
    // One buffer for all the items, as each costs more to make than to fill.
    let table: Float32Array | undefined;
    const described = Array.from(items, (item, k): Described => {
      const { mu, sigma } = project(belief, vectors[item]);
      const quality = qualities[item];
      const times = timesOf?.(item) ?? [];
      const width = ownCount + 4 * lists.length + times.length;
      table ??= new Float32Array(items.length * width);
      const features = table.subarray(k * width, (k + 1) * width);
      features.set([1, history, generosity, popularity[item], sigma]);
      features.set([mu, Math.min(mu, 4.3), Math.min(mu, 3.6), mu * history, mu * generosity], 5);
      features.set([quality, quality * history, quality * generosity], 10);
      features.set(times, ownCount + 4 * lists.length);
      return { features, doubt: sigma };
    });
    lists.forEach((list, index) => {
      const ranked = listOf(list, user);
      const start = startOf(list, user);
      const scores = list.score.subarray(start, start + ranked.length);
      const [last, spread, at] = [scores.at(-1) ?? 0, spreadOf(scores), ownCount + 4 * index];
      for (let k = 0; k < ranked.length; k++) placeOf[ranked[k]] = k + 1;
      for (let k = 0; k < items.length; k++) {
        const { features } = described[k];
        const place = placeOf[items[k]];
        const rank = logRanks[index][place];
        const score = place ? scores[place - 1] : last;
        features[at] = rank;
        features[at + 1] = rank * history;
        features[at + 2] = score;
        features[at + 3] = (score - last) / spread;
      }
      for (let k = 0; k < ranked.length; k++) placeOf[ranked[k]] = 0;
    });
    return described;
  };
}
