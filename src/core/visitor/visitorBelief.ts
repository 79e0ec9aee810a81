import { max, range, rollup, sum } from 'd3';
import { exp, log } from '../../kernels';
import { determinant } from '../cholesky';
import type { Gaussian } from '../estimators/gaussian';
import { crossEntropy, sigmoid } from '../logistic';
import { beliefFinder, difference, type Comparison, type TasteSpace } from '../pairwise/laplace';
import { dot } from '../portfolio/moments';

/**
 * A visitor who goes by one thing: a genre, or the kind of one well-known item. A Gaussian wide enough to hold such
 * a taste would read one into anybody's noise, so each is a point of its own in the prior.
 */
export interface Fan {
  vector: number[];
  /** The chance that the visitor is this fan. */
  share: number;
  genre?: number;
}

export interface VisitorBelief extends Gaussian {
  /** The genre that the visitor is more likely than not to go by. */
  genre?: number;
  /** The chance that the answers were tosses of a coin, and so say nothing. */
  arbitrary?: number;
}

/** That chance before any answer. Some taste fits any few answers, so without it luck would pass for one. */
const arbitraryShare = 0.25;

export const standardNormal = (size: number): Gaussian => ({
  mean: range(size).fill(0),
  covariance: range(size).map((i) => range(size).map((j) => Number(i === j))),
});

/** The mean and covariance of a visitor who is one of the fans by their shares, and otherwise `ordinary`. */
export function mixture(ordinary: Gaussian, fans: Fan[]): Gaussian {
  const rest = Math.max(0, 1 - sum(fans, ({ share }) => share));
  const size = ordinary.mean.length;
  const mean = range(size).fill(0);
  // The lower triangle of the second moments. Most of a fan's vector is 0.
  const second = new Float64Array(size * size);
  for (const { vector, share } of [...fans, { vector: ordinary.mean, share: rest }]) {
    for (let i = 0; i < size; i++) {
      const part = share * vector[i];
      mean[i] += part;
      for (let j = 0; part !== 0 && j <= i; j++) second[i * size + j] += part * vector[j];
    }
  }
  const covariance = ordinary.covariance.map((row, i) =>
    row.map((value, j) => rest * value + second[Math.max(i, j) * size + Math.min(i, j)] - mean[i] * mean[j]),
  );
  return { mean, covariance };
}

/** A person's residual for an item is the same each time it comes up, so comparisons that share items count for less. */
function weighted(seen: Comparison[]): Required<Comparison>[] {
  const times = rollup(
    seen.flatMap(({ first, second }) => [first, second]),
    (same) => same.length,
    (item) => item,
  );
  return seen.map((one) => ({ ...one, weight: 4 / (2 + times.get(one.first)! + times.get(one.second)!) }));
}

/**
 * Bayes' rule over an ordinary visitor and the fans. A fan's evidence is the likelihood of the answers. An ordinary
 * visitor's is Laplace's approximation to its integral: the likelihood and exp(−‖mode‖²/2) at the mode, times √det C.
 */
export function visitorBeliefFinder({ space, fans }: { space: TasteSpace; fans: Fan[] }) {
  const { bias, vectors, prior } = space;
  const ordinaryAfter = beliefFinder({ bias, vectors, prior: standardNormal(prior.mean.length) });
  const lossOf = ({ first, second, outcome }: Comparison) => {
    const row = difference(vectors[first], vectors[second]);
    return (vector: number[]) => crossEntropy(bias[first] - bias[second] + dot(row, vector), outcome);
  };
  const remembered = new Map<string, Float64Array>();
  function fanLosses(one: Comparison): Float64Array {
    const key = `${one.first} ${one.second} ${one.outcome}`;
    const loss = lossOf(one);
    if (!remembered.has(key))
      remembered.set(
        key,
        Float64Array.from(fans, ({ vector }) => loss(vector)),
      );
    return remembered.get(key)!;
  }

  return (comparisons: Comparison[]): VisitorBelief => {
    if (!comparisons.length) return prior;
    const seen = weighted(comparisons);
    const ordinary = ordinaryAfter(seen);
    const ofOrdinary =
      log(1 - sum(fans, ({ share }) => share)) -
      sum(seen, (one) => one.weight * lossOf(one)(ordinary.mean)) +
      (log(determinant(ordinary.covariance)) - dot(ordinary.mean, ordinary.mean)) / 2;
    const ofFans = fans.map(({ share }) => log(share));
    for (const one of seen) fanLosses(one).forEach((loss, k) => (ofFans[k] -= one.weight * loss));

    const top = Math.max(ofOrdinary, max(ofFans) ?? -Infinity);
    const total = sum([ofOrdinary, ...ofFans], (value) => exp(value - top));
    const now = fans.map((fan, k) => ({ ...fan, share: exp(ofFans[k] - top) / total }));
    const byGenre = rollup(
      now,
      (same) => sum(same, ({ share }) => share),
      ({ genre }) => genre,
    );
    const genre = [...byGenre].find(([, share]) => share > 0.5)?.[0];
    // Someone who does not look seldom says that two are equal.
    const ofCoin =
      log(arbitraryShare / (1 - arbitraryShare)) +
      sum(seen, ({ weight, outcome }) => weight * log(outcome === 0.5 ? 0.25 : 0.5));
    return { ...mixture(ordinary, now), genre, arbitrary: sigmoid(ofCoin - top - log(total)) };
  };
}
