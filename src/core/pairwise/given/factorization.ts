import { mean } from 'd3';
import { itemCounts, rowCount, type Ratings } from '../../data/sparse';
import { indices } from '../../models/candidates';
import type { Factors } from '../../models/model';
import { silent } from '../../progress';
import { permutation, type Rng } from '../../random';
import type { SgdSettings } from '../../parameters';
import { descend, initialVectors, type Fit } from '../descend';
import type { PairTable } from './pairTable';

/**
 * Minimises Σ(r − r̂)² + λ‖θ‖² by SGD, with r̂ = bᵢ + pᵤ·qᵢ. With `centred`, r̂ also has the mean of all values and
 * a bias for the user, neither of which affects a ranking.
 */
function factorize(
  table: Ratings,
  centred: boolean,
  { factors: size, rate, regularisation, epochs }: SgdSettings,
  rng: Rng,
): Fit<Required<Factors>> {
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
  return descend({ size, user: p, item: q, bias }, epochs, runEpoch, silent);
}

/** MF-R: biased matrix factorization of ratings (Koren, Bell and Volinsky 2009). */
export const trainMfr = (ratings: Ratings, settings: SgdSettings, rng: Rng): Fit<Required<Factors>> =>
  factorize(ratings, true, settings, rng);

/**
 * MFP, reconstructed: each observed pair has a bias and a vector, and an unseen pair predicts 0. An item ranks by
 * the sum of its predicted pair scores, which is linear in the user's vector, so its pairs add up to one vector.
 */
export function trainMfp(
  { scores, low, high }: PairTable,
  items: number,
  settings: SgdSettings,
  rng: Rng,
): Fit<Required<Factors>> {
  const fit = factorize(scores, false, settings, rng);
  if (fit.status === 'diverged') return fit;
  const byItem = (byPair: Float32Array, width: number) => {
    const sums = new Float32Array(items * width);
    for (let pair = 0; pair < low.length; pair++) {
      for (let k = 0; k < width; k++) {
        sums[low[pair] * width + k] += byPair[pair * width + k];
        sums[high[pair] * width + k] -= byPair[pair * width + k];
      }
    }
    return sums;
  };
  const { size, user, item, bias } = fit.model;
  return { status: 'ready', model: { size, user, item: byItem(item, size), bias: byItem(bias, 1) } };
}
