import { itemFeedback } from '../data/dataset';
import { itemCounts, rowCount } from '../data/sparse';
import { sgdParameters, type SgdSettings } from '../parameters';
import { Refusal } from '../refusal';
import { randomFactors, withArena } from './arena';
import { candidateItems, indices } from './candidates';
import type { Factors, Model } from './model';
import { topFactors } from './topFactors';

/** Sound parameters stay within a few units of 0. */
const divergedLimit = 1e4;
/** Likes are shuffled a few hundred users at a time, so that those users' vectors stay in the cache. */
const batchTriples = 2 ** 15;

/**
 * Bayesian personalized ranking (Rendle et al. 2009) with an item bias. An epoch makes one update for each like,
 * against a candidate item drawn uniformly from those that the user did not like.
 */
export const bpr: Model<SgdSettings, Factors> = {
  label: 'BPR',
  description: 'Learns a few numbers for each user and item, so that what a user liked ranks above the rest.',
  personal: true,
  accepts: itemFeedback,
  parameters: sgdParameters({ factors: 64, rate: 0.04, regularisation: 0.02, epochs: 100 }),

  fit: (slice, { factors, rate, regularisation, epochs }, rng, progress) =>
    withArena('BPR', 'fewer factors', (arena) => {
      const { kernels } = arena;
      const { likes } = slice;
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
        if (
          ![user, item, bias].every(
            ({ at, rows, width }) => kernels.largestMagnitude(at, rows * width) < divergedLimit,
          )
        ) {
          throw new Refusal(
            `Diverged at epoch ${epoch}: BPR's learning rate of ${rate} is too high. Lower it.`,
          );
        }
        progress(epoch / epochs);
      }
      return { size: factors, user: arena.take(user), item: arena.take(item), bias: arena.take(bias) };
    }),

  topK: topFactors,
};
