import { range } from 'd3';
import { seeded } from '../core/random';

/**
 * A synthetic shop's purchases at times 0 to 1000. Two customers in three are fans of one category. The third buys
 * gifts, whose fashion moves on.
 */
export function twoKinds({ customers = 480, seed = 1 } = {}) {
  const rng = seeded(seed, 'two kinds');
  const kindOf = (user: number) => (user % 3 ? 'fan' : '<b>gift</b> & co');
  const purchases = range(customers).flatMap((user) =>
    range(12).map(() => {
      const time = rng.int(1001);
      const item =
        user % 3 ? 6 * rng.int(14) + (Math.floor(user / 3) % 6) : 84 + Math.floor(time / 50) + rng.int(12);
      return { user: `${10 * user}`, item: `${10 * item}`, value: 1, time };
    }),
  );
  return {
    purchases,
    kinds: new Map(range(customers).map((user) => [`${10 * user}`, kindOf(user)])),
    categories: new Map(range(120).map((item) => [`${10 * item}`, item < 84 ? `line ${item % 6}` : 'gifts'])),
    prices: new Map(range(120).map((item) => [`${10 * item}`, `${5 + (item % 7)}`])),
  };
}
