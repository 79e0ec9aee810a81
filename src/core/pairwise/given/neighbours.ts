import { mean } from 'd3';
import type { Ratings } from '../../data/sparse';
import type { PairTable } from './pairTable';
import type { Ranker } from './judge';
import { pearson, type Similarities } from './similarities';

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

/** NN-GK and NN-EDRC, reconstructed: an item ranks by the sum of its predicted pair scores, 0 where there is none. */
export function pairNeighbours({ scores: table, low, high }: PairTable, similarities: Similarities): Ranker {
  const predict = predictor(table, similarities);
  return (user, scores) => {
    scores.fill(0);
    predict(user, (pair, prediction) => {
      scores[low[pair]] += prediction;
      scores[high[pair]] -= prediction;
    });
  };
}

/** NN-PC: an item ranks by how far the user's neighbours rated it above their own means, 0 if none rated it. */
export function ratingNeighbours(ratings: Ratings): Ranker {
  const centred = { ...ratings, value: ratings.value.slice() };
  for (let user = 0; user < ratings.users; user++) {
    const own = centred.value.subarray(ratings.offsets[user], ratings.offsets[user + 1]);
    const centre = mean(own) ?? 0;
    own.forEach((value, k) => (own[k] = value - centre));
  }
  const predict = predictor(centred, pearson(centred));
  return (user, scores) => {
    scores.fill(0);
    predict(user, (item, prediction) => (scores[item] = prediction));
  };
}
