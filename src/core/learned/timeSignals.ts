import { sum } from 'd3';
import { log } from '../../kernels';
import { decayedCounts } from '../data/recency';
import { hitsOf, type Slice } from '../data/slice';
import { findRow, rowCount } from '../data/sparse';

/** Half-lives in the data's span, from slow to fast. */
const paces = [4, 16, 64, 256];

/** An age's logarithm. About a thousandth of the span is as good as now. */
const logAge = (age: number) => log(age + 1e-3);

/** What the times say of an item for a user: how it trends, how old it is, and when the user last met it or anything. */
export function timeDescriber(slice: Slice): (user: number) => (item: number) => number[] {
  const { ratings, goals } = slice;
  const age = ratings.age!;
  const trends = paces.map((halvings) => {
    const counts = decayedCounts(hitsOf(slice), halvings);
    const total = sum(counts) || 1;
    return counts.map((count) => log(count / total + 1e-4));
  });
  const itemAge = new Float64Array(ratings.items);
  ratings.item.forEach((item, row) => (itemAge[item] = Math.max(itemAge[item], age[row])));

  return (user) => {
    const history = log(1 + rowCount(ratings, user));
    const away = logAge(
      age
        .subarray(ratings.offsets[user], ratings.offsets[user + 1])
        .reduce((least, value) => Math.min(least, value), 1),
    );
    return (item) => {
      const [slow, middle, fast] = trends.map((trend) => trend[item]);
      const features = [...trends.map((trend) => trend[item]), logAge(itemAge[item]), away];
      features.push(middle * history, middle * away, (fast - slow) * history);
      if (!goals) return features;
      const [met, had] = [findRow(ratings, user, item), findRow(goals, user, item)];
      features.push(
        Number(met >= 0),
        met < 0 ? 0 : logAge(age[met]),
        had < 0 ? 0 : log(1 + goals.value[had]),
      );
      return features;
    };
  };
}
