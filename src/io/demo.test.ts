import { greatest, mean, quantile, range, rollup } from 'd3';
import { expect, test } from 'vitest';
import { genresOf, pricesOf } from '../core/data/items';
import { itemsOf } from '../core/data/sparse';
import { demoDataset } from './demo';
import { demoShop } from './demoShop';

test('the films keep the ratings that links point into, and their genres are the fans’ tastes', () => {
  const films = demoDataset();
  // As 0.1.0 gives it.
  expect(films.fingerprint).toBe('825acc02e5954618');
  const { names, ofItem } = genresOf(films);
  const agree = films.attributes[0].values.flatMap((taste, user) => {
    const counts = rollup(
      itemsOf(films.ratings, user),
      (all) => all.length,
      (item) => names[ofItem[item][0]],
    );
    return taste === 'mainstream'
      ? []
      : Number(taste === `${greatest(counts, ([, count]) => count)[0].toLowerCase()} fan`);
  });
  expect(mean(agree)).toBeGreaterThan(0.85);
});

test('the shop has returning customers, new products, and segments that differ in taste', () => {
  const shop = demoShop();
  const { offsets, time, kind, kinds } = shop.events;
  const { names, ofItem } = genresOf(shop);
  expect([shop.synthetic, kinds, names.length]).toEqual([true, ['view', 'cart', 'purchase'], 6]);
  expect(pricesOf(shop).every((price) => price > 0)).toBe(true);
  expect(new Set(shop.titles).size).toBe(shop.itemIds.length);

  const cut = quantile(time, 0.8);
  const eventsOf = (user) =>
    range(offsets[shop.ratings.offsets[user]], offsets[shop.ratings.offsets[user + 1]]);
  const returning = range(shop.userIds.length)
    .map(eventsOf)
    .filter(
      (events) =>
        events.some((at) => time[at] < cut) && events.some((at) => time[at] >= cut && kind[at] === 2),
    );
  expect(returning.length).toBeGreaterThan(600);
  const early = new Set(shop.ratings.item.filter((_, row) => time[offsets[row]] < cut));
  expect(shop.itemIds.length - early.size).toBeGreaterThan(5);

  const loyalty = (segment) =>
    mean(shop.attributes[0].values, (value, user) => {
      const items = itemsOf(shop.ratings, user);
      return value === segment && items.length > 1
        ? Number(ofItem[items[0]][0] === ofItem[items.at(-1)][0])
        : undefined;
    });
  expect(loyalty('hobbyist')).toBeGreaterThan(0.6);
  expect(loyalty('gift buyer')).toBeLessThan(0.3);
});
