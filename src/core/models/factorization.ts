import { mean } from 'd3';
import { anyFeedback } from '../data/dataset';
import { indices, itemCounts, rowCount, type Ratings } from '../data/sparse';
import { comparisonsOf, pairsPerUser } from '../pairwise/comparisons';
import { descend, initialVectors } from '../pairwise/descend';
import { signedScores } from '../pairwise/pairTable';
import { sgdParameters, type SgdSettings } from '../parameters';
import type { Progress } from '../progress';
import { permutation, type Rng } from '../random';
import type { Factors, Model } from './model';
import { factorScorer, topFactors } from './topFactors';

/**
 * Minimises Σ(r − r̂)² + λ‖θ‖² by SGD, with r̂ = bᵢ + pᵤ·qᵢ. With `centred`, r̂ also has the mean of all values and
 * a bias for the user, neither of which affects a ranking.
 */
function factorize(
  name: string,
  table: Ratings,
  centred: boolean,
  settings: SgdSettings,
  rng: Rng,
  progress: Progress,
): Required<Factors> {
  const { factors: size, rate, regularisation } = settings;
  const { users, offsets, item, value } = table;
  const counts = indices(users).map((user) => rowCount(table, user));
  const p = initialVectors(counts, size, rng);
  const q = initialVectors(itemCounts(table), size, rng);
  const [bias, userBias] = [new Float32Array(table.items), new Float32Array(users)];
  const centre = centred ? (mean(value) ?? 0) : 0;
  const owner = new Int32Array(item.length);
  for (let user = 0; user < users; user++) owner.fill(user, offsets[user], offsets[user + 1]);
  const order = permutation(item.length, rng);
  const decay = 1 - rate * regularisation;

  function runEpoch(): void {
    for (let turn = 0; turn < order.length; turn++) {
      const row = order[turn];
      const user = owner[row];
      const column = item[row];
      const u = user * size;
      const i = column * size;
      let error = value[row] - centre - userBias[user] - bias[column];
      for (let k = 0; k < size; k++) error -= p[u + k] * q[i + k];
      const step = rate * error;
      bias[column] = decay * bias[column] + step;
      if (centred) userBias[user] = decay * userBias[user] + step;
      for (let k = 0; k < size; k++) {
        const own = p[u + k];
        p[u + k] = decay * own + step * q[i + k];
        q[i + k] = decay * q[i + k] + step * own;
      }
    }
  }
  return descend(name, { size, user: p, item: q, bias }, settings, runEpoch, progress);
}

const parameters = sgdParameters({ factors: 10, rate: 0.02, regularisation: 0.04, epochs: 10 });

/** Biased matrix factorization of ratings (Koren, Bell and Volinsky 2009). */
export const mfr: Model<SgdSettings, Factors> = {
  label: 'MF-R',
  description: 'Biased matrix factorization of the ratings.',
  personal: true,
  accepts: ['ratings', 'counts'],
  needs: 'given',
  parameters,
  fit: ({ ratings }, settings, rng, progress) => factorize('MF-R', ratings, true, settings, rng, progress),
  topK: topFactors,
  scorer: factorScorer,
};

/**
 * Each observed pair has a bias and a vector, and an unseen pair predicts 0. An item ranks by the sum of its
 * predicted pair scores, which is linear in the user's vector, so its pairs add up to one vector.
 */
export const mfp: Model<SgdSettings & { pairsPerUser: number }, Factors> = {
  label: 'MFP',
  description: 'Matrix factorization with a vector for each observed pair.',
  personal: true,
  accepts: anyFeedback,
  needs: 'given',
  reconstruction: true,
  parameters: { ...parameters, pairsPerUser },

  fit(slice, settings, rng, progress) {
    const { scores, low, high } = signedScores(comparisonsOf(slice, settings.pairsPerUser, rng));
    const { size, user, item, bias } = factorize('MFP', scores, false, settings, rng, progress);
    const byItem = (byPair: Float32Array, width: number) => {
      const sums = new Float32Array(slice.ratings.items * width);
      for (let pair = 0; pair < low.length; pair++) {
        for (let k = 0; k < width; k++) {
          sums[low[pair] * width + k] += byPair[pair * width + k];
          sums[high[pair] * width + k] -= byPair[pair * width + k];
        }
      }
      return sums;
    };
    return { size, user, item: byItem(item, size), bias: byItem(bias, 1) };
  },

  topK: topFactors,
  scorer: factorScorer,
};
