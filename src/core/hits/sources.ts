import { exp, log } from '../../kernels';
import { decayed, decayedCounts } from '../data/recency';
import { hitsOf, type Slice } from '../data/slice';
import { asOnes, indices, type Ratings } from '../data/sparse';
import { buyAgain } from '../models/buyAgain';
import { fitEase, rankByEase, scaledBy, type EaseFit } from '../models/ease';
import { ials } from '../models/ials';
import { fitNeighbours, rankByNeighbours } from '../models/itemknn';
import type { Lists } from '../models/model';
import type { Progress } from '../progress';
import type { Rng } from '../random';

/*
 * The constants here and in the rest of this folder were chosen on the validation slices of nine public and synthetic
 * datasets. Halving or doubling any one of them moved their NDCG by a few percent at most.
 */

/** Lists that the model of hits learns from. Its settings are fixed, so no choice of rival models can move a plan. */
export interface Source {
  /** Follows "Learning". */
  label: string;
  /** `kinds` is true for a log of several kinds of event. */
  suits(data: Pick<Slice, 'feedback' | 'timeline' | 'repeats'> & { kinds: boolean }): boolean;
  /** One or more rankings, from one fit. */
  lists(slice: Slice, depth: number, rng: Rng, progress: Progress): Lists[];
}

function easeOn(x: Ratings, regularisation: number, progress: Progress): EaseFit {
  const [fitted] = fitEase(x, [{ regularisation, maxItems: 2000 }], progress);
  return fitted;
}

/** An item's count at a short half-life over its count at a long one, to a power. The additions keep rare items from leading. */
function momentum(slice: Slice, power: number): Float64Array {
  const [short, long] = [48, 8].map((halvings) => decayedCounts(hitsOf(slice), halvings));
  return short.map((count, item) => exp(power * log((count + 0.5) / (long[item] + 5))));
}

const plainEase =
  (rows: 'likes' | 'ratings'): Source['lists'] =>
  (slice, depth, _, progress) => {
    const x = asOnes(slice[rows]);
    return [rankByEase(easeOn(x, 300, progress), x, slice, depth)];
  };

const table = {
  likes: { label: 'what is liked together', suits: ({ timeline }) => !timeline, lists: plainEase('likes') },
  /** A hit must be watched before it can be liked. */
  rated: {
    label: 'what is rated together',
    suits: ({ feedback }) => feedback === 'ratings',
    lists: plainEase('ratings'),
  },
  /** Taste × momentum. How much momentum matters differs from log to log, so the regression gets three powers of it. */
  momentum: {
    label: 'what goes together now',
    suits: ({ timeline }) => Boolean(timeline),
    lists(slice, depth, _, progress) {
      const x = { ...slice.likes, value: Float32Array.from(decayed(slice.likes, 3)) };
      const fitted = easeOn(x, 500, progress);
      return [0, 1.5, 3].map((power) =>
        rankByEase(scaledBy(fitted, momentum(slice, power)), x, slice, depth),
      );
    },
  },
  /** EASE holds only the most active items, and these reach all. */
  neighbours: {
    label: 'the long tail',
    suits: () => true,
    lists(slice, depth, _, progress) {
      const weights = fitNeighbours(slice.likes, { neighbours: 100, shrink: 10 }, progress);
      const rising = momentum(slice, slice.timeline ? 1.5 : 0);
      const value = weights.value.map((cosine, row) => cosine * rising[weights.item[row]]);
      return [rankByNeighbours({ ...weights, value }, slice.likes, slice, depth)];
    },
  },
  factors: {
    label: 'tastes',
    suits: ({ timeline }) => !timeline,
    lists(slice, depth, rng, progress) {
      const settings = { factors: 32, regularisation: 30, iterations: 6, confidence: 3 };
      return [ials.topK(ials.fit(slice, settings, rng, progress), slice, depth)];
    },
  },
  /** The user's own items that fell short of the goal, the most popular first: each item is its own only neighbour. */
  seen: {
    label: 'what was seen and not chosen',
    suits: ({ kinds }) => kinds,
    lists(slice, depth) {
      const { items } = slice.ratings;
      const counts = decayedCounts(hitsOf(slice), slice.timeline ? 16 : 0);
      const value = Float32Array.from(counts, (count) => count + 0.1);
      const itself = { users: items, items, offsets: indices(items + 1), item: indices(items), value };
      return [rankByNeighbours(itself, slice.ratings, slice, depth)];
    },
  },
  again: {
    label: 'what is bought again',
    suits: ({ repeats }) => Boolean(repeats),
    lists: (slice, depth, rng, progress) => [
      buyAgain.topK(buyAgain.fit(slice, { halvings: 4 }, rng, progress), slice, depth),
    ],
  },
} satisfies Record<string, Source>;

export type SourceId = keyof typeof table;
export const sources: Record<SourceId, Source> = table;
