import { range } from 'd3';
import { cutSlice } from '../core/data/slice';
import { seeded } from '../core/random';
import { buildDataset } from '../io/read/building/buildDataset';

/** A slice from each user's comparisons, written as in "a>b b=c". Items are the letters, from a. */
export function pairsSlice(...users) {
  const rows = users.flatMap((text, user) =>
    text
      .split(' ')
      .map(([item, sign, other]) => ({ user: String(user), item, other, value: sign === '>' ? 1 : 0.5 })),
  );
  return cutSlice(buildDataset(rows, { name: 'pairs' }), () => true, 4, true);
}

/** Synthetic comparisons of every two items. Even users like the low items, and odd users the high ones. */
export function twoCamps(users, items) {
  const rng = seeded(3);
  return range(users).flatMap((user) => {
    const liking = range(items).map((item) => (user % 2 ? item : -item) + rng.normal());
    return range(items).flatMap((item) =>
      range(item).map((other) => {
        const lead = liking[item] - liking[other];
        return {
          user: `${user}`,
          item: `${item}`,
          other: `${other}`,
          value: Math.abs(lead) < 0.3 ? 0.5 : +(lead > 0),
        };
      }),
    );
  });
}

/** All of a user's comparisons, as [first, second, outcome]. */
export function listed(comparisons, user, from, to) {
  const found = [];
  comparisons.each(user, (_, ...pair) => found.push(pair), from, to);
  return found;
}
