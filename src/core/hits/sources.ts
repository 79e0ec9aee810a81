import { exp, log } from '../../kernels';
import { decayed, decayedCounts } from '../data/recency';
import { hitsOf, type Slice } from '../data/slice';
import { asOnes, indices, type Ratings } from '../data/sparse';
import { buyAgain } from '../models/buyAgain';
import { fitEase, rankByEase, scaledBy, type EaseFit } from '../models/ease';
import { foldIn, ials } from '../models/ials';
import { fitNeighbours, rankByNeighbours } from '../models/itemknn';
import type { Lists } from '../models/model';
import { silent, type Progress } from '../progress';
import { seeded, type Rng } from '../random';

/*
 * The constants here and in the rest of this folder were chosen on the validation slices of nine public and synthetic
 * datasets. Halving or doubling any one of them moved their NDCG by a few percent at most.
 */

/** Lists that the model of hits learns from. Its settings are fixed, so no choice of rival models can move a plan. */
export interface Source<Fitted = unknown> {
  /** Follows "Learning". */
  label: string;
  /** `kinds` is true for a log of several kinds of event. */
  suits(data: Pick<Slice, 'feedback' | 'timeline' | 'repeats'> & { kinds: boolean }): boolean;
  /** Gives plain typed arrays. */
  fit(slice: Slice, rng: Rng, progress: Progress): Fitted;
  /** One or more rankings from a fit, for the histories of `slice`, which need not be those that it learned from. */
  rank(fitted: Fitted, slice: Slice, depth: number): Lists[];
}

/** Ties a source's `rank` to the type of its `fit`. */
const source = <Fitted>(definition: Source<Fitted>): Source => definition;

function easeOn(x: Ratings, regularisation: number, progress: Progress): EaseFit {
  const [fitted] = fitEase(x, [{ regularisation, maxItems: 2000 }], progress);
  return fitted;
}

/** An item's count at a short half-life over its count at a long one, to a power. The additions keep rare items from leading. */
function momentum(slice: Slice, power: number): Float64Array {
  const [short, long] = [48, 8].map((halvings) => decayedCounts(hitsOf(slice), halvings));
  return short.map((count, item) => exp(power * log((count + 0.5) / (long[item] + 5))));
}

const plainEase = (rows: 'likes' | 'ratings'): Pick<Source<EaseFit>, 'fit' | 'rank'> => ({
  fit: (slice, _, progress) => easeOn(asOnes(slice[rows]), 300, progress),
  rank: (fitted, slice, depth) => [rankByEase(fitted, asOnes(slice[rows]), slice, depth)],
});

const recentLikes = ({ likes }: Slice): Ratings => ({
  ...likes,
  value: Float32Array.from(decayed(likes, 3)),
});

const alsSettings = { factors: 32, regularisation: 30, iterations: 6, confidence: 3 };

export const sources = {
  likes: source({
    label: 'what is liked together',
    suits: ({ timeline }) => !timeline,
    ...plainEase('likes'),
  }),
  /** A hit must be watched before it can be liked. */
  rated: source({
    label: 'what is rated together',
    suits: ({ feedback }) => feedback === 'ratings',
    ...plainEase('ratings'),
  }),
  /** Taste × momentum. How much momentum matters differs from log to log, so the regression gets three powers of it. */
  momentum: source({
    label: 'what goes together now',
    suits: ({ timeline }) => Boolean(timeline),
    fit(slice, _, progress) {
      const fitted = easeOn(recentLikes(slice), 500, progress);
      return [fitted, ...[1.5, 3].map((power) => scaledBy(fitted, momentum(slice, power)))];
    },
    rank(fits, slice, depth) {
      const x = recentLikes(slice);
      return fits.map((fitted) => rankByEase(fitted, x, slice, depth));
    },
  }),
  /** EASE holds only the most active items, and these reach all. */
  neighbours: source({
    label: 'the long tail',
    suits: () => true,
    fit(slice, _, progress) {
      const weights = fitNeighbours(slice.likes, { neighbours: 100, shrink: 10 }, progress);
      const rising = momentum(slice, slice.timeline ? 1.5 : 0);
      return { ...weights, value: weights.value.map((cosine, row) => cosine * rising[weights.item[row]]) };
    },
    rank: (weights, slice, depth) => [rankByNeighbours(weights, slice.likes, slice, depth)],
  }),
  factors: source({
    label: 'tastes',
    suits: ({ timeline }) => !timeline,
    fit: (slice, rng, progress) => ials.fit(slice, alsSettings, rng, progress),
    rank: (fitted, slice, depth) => [
      ials.topK(slice.population ? foldIn(fitted, slice.likes, alsSettings) : fitted, slice, depth),
    ],
  }),
  /** The user's own items that fell short of the goal, the most popular first: each item is its own only neighbour. */
  seen: source({
    label: 'what was seen and not chosen',
    suits: ({ kinds }) => kinds,
    fit(slice) {
      const { items } = slice.ratings;
      const counts = decayedCounts(hitsOf(slice), slice.timeline ? 16 : 0);
      const value = Float32Array.from(counts, (count) => count + 0.1);
      return { users: items, items, offsets: indices(items + 1), item: indices(items), value };
    },
    rank: (itself, slice, depth) => [rankByNeighbours(itself, slice.ratings, slice, depth)],
  }),
  /** It learns nothing from other users. */
  again: source({
    label: 'what is bought again',
    suits: ({ repeats }) => Boolean(repeats),
    fit: () => ({ halvings: 4 }),
    rank: (settings, slice, depth) => [
      buyAgain.topK(buyAgain.fit(slice, settings, seeded(''), silent), slice, depth),
    ],
  }),
};

export type SourceId = keyof typeof sources;
