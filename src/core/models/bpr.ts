import { groups } from 'd3';
import { itemFeedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import { indices, itemCounts, rowCount } from '../data/sparse';
import { sgdParameters, withGrid, type SgdSettings } from '../parameters';
import { within, type Progress } from '../progress';
import type { Rng } from '../random';
import { Refusal } from '../refusal';
import { randomFactors, withArena } from './arena';
import { candidateItems } from './candidates';
import type { Factors, Model } from './model';
import { topFactors } from './topFactors';

/** Sound parameters stay within a few units of 0. */
const divergedLimit = 1e4;
/** Likes are shuffled a few hundred users at a time, so that those users' vectors stay in the cache. */
const batchTriples = 2 ** 15;

/** One run, which hands over the factors after each epoch in `stops`. */
const train = (
  slice: Slice,
  { factors, rate, regularisation }: SgdSettings,
  stops: number[],
  rng: Rng,
  progress: Progress,
  use: (factors: Factors, epoch: number) => void,
) =>
  withArena('BPR', 'fewer factors', (arena) => {
    const { kernels } = arena;
    const { likes } = slice;
    const epochs = Math.max(...stops);
    const likeCounts = indices(likes.users).map((user) => rowCount(likes, user));
    const user = randomFactors(arena, likeCounts, factors, rng);
    const item = randomFactors(arena, itemCounts(likes), factors, rng);
    const bias = arena.matrix(1, likes.items);

    const candidates = candidateItems(slice);
    const places = new Int32Array(likes.items);
    candidates.forEach((candidate, index) => (places[candidate] = index));
    const [pool, place, liked] = [candidates, places, likes.item].map((array) => arena.put(array));
    const triples = arena.allocate(3 * (batchTriples + likes.items));
    const order = arena.ints(arena.put(indices(likes.users)), likes.users);

    for (let epoch = 1; epoch <= epochs; epoch++) {
      kernels.shuffle(order.byteOffset, order.length);
      for (let next = 0; next < order.length;) {
        let count = 0;
        while (count < batchTriples && next < order.length) {
          const who = order[next++];
          if (!likeCounts[who]) continue;
          count = kernels.sampleTriples(
            triples,
            count,
            who,
            liked + 4 * likes.offsets[who],
            likeCounts[who],
            pool,
            place,
            candidates.length,
          );
        }
        kernels.stepTriples(triples, count, user.at, item.at, bias.at, user.stride, rate, regularisation);
      }
      // A user who diverges takes items along, so the many users are read only before they are handed over.
      const watched = stops.includes(epoch) ? [user, item, bias] : [item, bias];
      if (
        !watched.every(({ at, rows, width }) => kernels.largestMagnitude(at, rows * width) < divergedLimit)
      ) {
        throw new Refusal(
          `Diverged at epoch ${epoch}: BPR's learning rate of ${rate} is too high. Lower it.`,
        );
      }
      progress(epoch / epochs);
      if (stops.includes(epoch))
        use({ size: factors, user: arena.take(user), item: arena.take(item), bias: arena.take(bias) }, epoch);
    }
  });

/**
 * Bayesian personalized ranking (Rendle et al. 2009) with an item bias. An epoch makes one update for each like,
 * against a candidate item drawn uniformly from those that the user did not like.
 */
export const bpr: Model<SgdSettings, Factors> = {
  label: 'BPR',
  description: 'Learns a few numbers for each user and item, so that what a user liked ranks above the rest.',
  personal: true,
  accepts: itemFeedback,
  parameters: withGrid(sgdParameters({ factors: 64, rate: 0.04, regularisation: 0.02, epochs: 100 }), {
    epochs: [10, 25, 50],
    regularisation: [0.08],
  }),

  fit(slice, settings, rng, progress) {
    let fitted!: Factors;
    train(slice, settings, [settings.epochs], rng, progress, (factors) => (fitted = factors));
    return fitted;
  },

  /** Points that differ only in their epochs lie along one run. */
  fitEach(slice, grid, rng, progress, use) {
    const runs = groups(grid.keys(), (index) => JSON.stringify({ ...grid[index], epochs: 0 }));
    runs.forEach(([, points], run) => {
      const stops = points.map((index) => grid[index].epochs);
      const own = within(progress, run / runs.length, (run + 1) / runs.length);
      train(slice, grid[points[0]], stops, rng(), own, (factors, epoch) =>
        use(factors, points[stops.indexOf(epoch)]),
      );
    });
  },

  topK: topFactors,
};
