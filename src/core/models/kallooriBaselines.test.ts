import { max, range, sum } from 'd3';
import { describe, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { listed, pairsSlice } from '../../testing/tinyPairs';
import { sliceOf, tableOf } from '../../testing/tinySlices';
import { seeded, shuffle } from '../random';
import { comparisonsOf } from '../pairwise/comparisons';
import { signedScores } from '../pairwise/pairTable';
import { edrc as edrcOf, edrcWeights, gamma } from '../pairwise/similarities';
import { silent } from '../progress';
import { models } from './models';

const edrc = (comparisons) => edrcOf(edrcWeights(comparisons));
const compared = (...users) => comparisonsOf(pairsSlice(...users), 0, seeded(1));
const settings = {
  factors: 4,
  rate: 0.05,
  regularisation: 0,
  epochs: 400,
  pairsPerUser: 100,
  counts: 'likes',
};

function scoresOf(name, slice, user) {
  const scores = new Float64Array(slice.ratings.items);
  const model = Object.values(models).find(({ label }) => label === name);
  model.scorer(model.fit(slice, settings, seeded(1), silent))(user, scores);
  return scores;
}

test('gamma leaves ties out, and is 0 for users who share no strict pair', () => {
  const users = compared('a>b a>c b>c c>d a=d', 'a>b a>c c>b c=d a>d', 'b>d', 'a=b');
  expectClose(gamma(signedScores(users).scores)(0), [1, 1 / 3, 0, 0]);
});

describe('EDRC', () => {
  test('of a > b > c against b > a > c is 1/7', () => {
    expectClose(edrc(compared('a>b b>c', 'b>a a>c', 'c>b b>a', 'd>e'))(0), [1, 1 / 7, -1, 0], 1e-6);
  });

  /** The definition, term by term. */
  function byDefinition(comparisons, target, other) {
    const [own, theirs] = [target, other].map((user) => {
      const beats = tableOf(6, 6, () => false);
      for (const [a, b, r] of listed(comparisons, user)) [beats[a][b], beats[b][a]] = [r === 1, r === 0];
      for (const via of range(6))
        for (const a of range(6)) for (const b of range(6)) beats[a][b] ||= beats[a][via] && beats[via][b];
      return (a, b) => beats[a][b] - beats[b][a];
    });
    const items = [...new Set(listed(comparisons, target).flatMap(([a, b]) => [a, b]))];
    const R = (v) => 1 + (max(items, (w) => (own(w, v) > 0 ? R(w) : 0)) ?? 0);
    const W = (v) => items.filter((w) => w !== v && own(v, w) <= 0);
    const C = (v) => sum(W(v), (w) => (1 + own(w, v) * theirs(w, v)) / 2);
    const beaten = items.filter((v) => R(v) > 1);
    return beaten.length
      ? (2 * sum(beaten, (v) => C(v) / R(v))) / sum(beaten, (v) => W(v).length / R(v)) - 1
      : 0;
  }

  test('follows its definition on random preferences, with cycles and ties', () => {
    const rng = seeded(6);
    const pairs = range(6).flatMap((a) => range(a).map((b) => ['abcdef'[a], 'abcdef'[b]]));
    const users = range(25).map(() =>
      shuffle([...pairs], rng)
        .slice(0, 1 + rng.int(10))
        .map((pair) => shuffle([...pair], rng).join(rng.int(6) ? '>' : '='))
        .join(' '),
    );
    const comparisons = compared(...users);
    const similarities = edrc(comparisons);
    for (const user of range(25)) {
      expectClose(
        similarities(user),
        range(25).map((other) => byDefinition(comparisons, user, other)),
        1e-6,
      );
    }
  });
});

test('NN-GK weighs only the neighbours who agree', () => {
  const slice = pairsSlice('a>b a>c b>c', 'a>b d>a', 'a>b a>c c>b a>d', 'b>a d>c');
  // Similarities 1, 1/3 and −1. Predicted: ab 1, ac 1, bc −1, ad (−1 + 1/3)/(4/3).
  expectClose(scoresOf('NN-GK', slice, 0), [1.5, -2, 0, 0.5]);
});

test('NN-PC weighs the deviations of the neighbours who correlate', () => {
  const _ = null;
  const slice = sliceOf([
    [5, 1, _, _],
    [5, 3, 4, _],
    [4, 3, 2, _],
    [1, 3, _, 5],
  ]);
  // Correlations 1, 1/√2 and −1/√2.
  expectClose(scoresOf('NN-PC', slice, 0).slice(2), [-Math.SQRT1_2 / (1 + Math.SQRT1_2), 0], 1e-6);
});

test('MFP, unregularised, gives back the sums of a user’s own pair scores', () => {
  const slice = pairsSlice('a>b a>c b=c', 'b>a c>a c>b');
  expectClose([scoresOf('MFP', slice, 0), scoresOf('MFP', slice, 1)], [2, -1, -1, -2, 0, 2], 1e-3);
});

test('MF-R fills a hole in a matrix of low rank', () => {
  const stars = (user, item) => 3 + (user % 2 ? 1 : -1) * (item % 2 ? 1.5 : -1.5);
  const scores = scoresOf(
    'MF-R',
    sliceOf(tableOf(10, 10, (user, item) => (user + item ? stars(user, item) : null))),
    0,
  );
  expectClose([scores[0] - scores[1]], [3], 0.05);
});
