import { range } from 'd3';
import { expect, test } from 'vitest';
import { buildDataset } from '../../io/read/building/buildDataset';
import { segmentFacets } from './segments';
import { cutSlice } from './slice';

/** User u likes the first 1 + u mod 6 items. */
const users = 6000;
const dataset = buildDataset(
  range(users).flatMap((user) =>
    range(1 + (user % 6)).map((item) => ({ user: `${user}`, item: `${item}`, value: 1 })),
  ),
  { name: 'likes', feedback: 'likes' },
);
const known = cutSlice(dataset, () => true, 1, true);
const facetOf = (value) =>
  segmentFacets(known, { attributes: [{ name: 'x', values: range(users).map(value) }] })[1];
const placed = ({ labels, binOf }, ...some) => some.map((user) => labels[binOf[user]]);

test('users fall into bands of history, and under the genre that they like most', () => {
  const genres = { noun: 'genre', names: ['A', 'B'], ofItem: [[0], [1], [1], [0], [0], [0]] };
  const [history, favourite] = segmentFacets(known, { attributes: [], genres });
  expect(placed(history, 0, 1, 3, 4)).toEqual(['1', '2–4', '2–4', '5–9']);
  // A tie goes to the genre that is less liked by all.
  expect(placed(favourite, 0, 1, 2, 4)).toEqual(['A', 'B', 'B', 'A']);
});

test('an attribute with thousands of values gives a few segments, or none', () => {
  expect(facetOf((user) => `name ${user}`)).toBeUndefined();
  const towns = facetOf((user) => (user % 2 ? `town ${user}` : `city ${user % 100}`));
  expect(towns.labels).toHaveLength(25);
  expect(placed(towns, 0, 1)).toEqual(['city 0', '(the rest)']);
});

test('numbers fall into quarters, and an unknown value into no segment', () => {
  const ages = facetOf((user) => (user < 40 ? '' : `${20 + (user % 40)}`));
  expect(ages.labels).toEqual(['under 30', '30–39', '40–49', '50 or more']);
  expect(placed(ages, 0, 49, 50)).toEqual([undefined, 'under 30', '30–39']);
});
