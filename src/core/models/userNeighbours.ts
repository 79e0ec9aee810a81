import { mean } from 'd3';
import { anyFeedback } from '../data/dataset';
import type { Slice } from '../data/slice';
import type { Ratings } from '../data/sparse';
import { comparisonsOf, pairsPerUser, type Comparisons } from '../pairwise/comparisons';
import { signedScores, type PairTable } from '../pairwise/pairTable';
import { edrc, edrcWeights, gamma, pearson, type Similarities } from '../pairwise/similarities';
import { topByScorer } from './candidates';
import type { ItemScorer, Model } from './model';

/** Agreements and disagreements that cancel can leave this much in rounding. */
const leastSimilarity = 1e-7;

/** Visits each column that a user's neighbours judged, with their similarity-weighted mean. */
function predictor(table: Ratings, similarities: Similarities) {
  const [sums, weights] = [new Float64Array(table.items), new Float64Array(table.items)];
  return (user: number, visit: (column: number, prediction: number) => void): void => {
    const judged: number[] = [];
    similarities(user).forEach((similarity, other) => {
      if (other === user || similarity < leastSimilarity) return;
      for (let row = table.offsets[other]; row < table.offsets[other + 1]; row++) {
        const column = table.item[row];
        if (!weights[column]) judged.push(column);
        sums[column] += similarity * table.value[row];
        weights[column] += similarity;
      }
    });
    for (const column of judged) {
      visit(column, sums[column] / weights[column]);
      sums[column] = weights[column] = 0;
    }
  };
}

const ranking = <Fitted>(scorer: (fitted: Fitted) => ItemScorer) => ({
  personal: true,
  needs: 'given' as const,
  scorer,
  topK: (fitted: Fitted, slice: Slice, depth: number) => topByScorer(scorer(fitted), slice, depth),
});

type PairFit = PairTable & { weights: Ratings };

/** An item ranks by the sum of its predicted pair scores, 0 where there is none. Users are alike by their `weights`. */
const pairNeighbours = (
  words: { label: string; description: string },
  weigh: (comparisons: Comparisons, signed: Ratings) => Ratings,
  similarities: (weights: Ratings) => Similarities,
): Model<{ pairsPerUser: number }, PairFit> => ({
  ...words,
  accepts: anyFeedback,
  reconstruction: true,
  parameters: { pairsPerUser },

  fit(slice, settings, rng, progress) {
    const comparisons = comparisonsOf(slice, settings.pairsPerUser, rng);
    const signed = signedScores(comparisons);
    const weights = weigh(comparisons, signed.scores);
    progress(1);
    return { ...signed, weights };
  },

  ...ranking(({ scores: table, low, high, weights }: PairFit) => {
    const predict = predictor(table, similarities(weights));
    return (user, scores) => {
      scores.fill(0);
      predict(user, (pair, prediction) => {
        scores[low[pair]] += prediction;
        scores[high[pair]] -= prediction;
      });
    };
  }),
});

export const nnGk = pairNeighbours(
  { label: 'NN-GK', description: 'Nearest neighbours by Goodman and Kruskal’s gamma.' },
  (_, signed) => signed,
  gamma,
);

export const nnEdrc = pairNeighbours(
  { label: 'NN-EDRC', description: 'Nearest neighbours by expected discounted rank correlation.' },
  edrcWeights,
  edrc,
);

/** An item ranks by how far the user's neighbours rated it above their own means, 0 if none rated it. */
export const nnPc: Model<object, Ratings> = {
  label: 'NN-PC',
  description: 'Nearest neighbours by the Pearson correlation of ratings.',
  accepts: ['ratings', 'counts'],
  parameters: {},

  fit({ ratings }, _settings, _rng, progress) {
    const centred = { ...ratings, value: ratings.value.slice() };
    for (let user = 0; user < ratings.users; user++) {
      const own = centred.value.subarray(ratings.offsets[user], ratings.offsets[user + 1]);
      const centre = mean(own) ?? 0;
      own.forEach((value, k) => (own[k] = value - centre));
    }
    progress(1);
    return centred;
  },

  ...ranking((centred: Ratings) => {
    const predict = predictor(centred, pearson(centred));
    return (user, scores) => {
      scores.fill(0);
      predict(user, (item, prediction) => (scores[item] = prediction));
    };
  }),
};
