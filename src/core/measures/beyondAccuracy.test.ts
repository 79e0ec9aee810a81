import { cross, range } from 'd3';
import { expect, test } from 'vitest';
import { randomSlice, sliceOf } from '../../testing/tinySlices';
import { cosinesWith, pairCosine } from '../data/audience';
import { genresOf } from '../data/items';
import { transpose } from '../data/sparse';
import { measureBeyond } from './beyondAccuracy';

const _ = null;

/** Items 0 to 3 have 3, 2, 1 and 2 of the four users with a history. Item 4 is no candidate, and user 4 is cold. */
const known = sliceOf([
  [5, _, _, 1, _],
  [5, 5, _, _, _],
  [_, _, 5, 5, _],
  [5, 5, _, _, _],
  [_, _, _, _, _],
]);
const lists = { depth: 2, item: Int32Array.of(1, 2, 2, 3, 0, 1, 2, 3, 0, 1) };
const genres = genresOf({ itemAttributes: [{ name: 'genres', values: ['A', 'A|B', 'B', '', 'C'] }] });
const measured = (users, withGenres) =>
  measureBeyond({ known, genres: withGenres, users: Int32Array.from(users) }, [lists])[0];

test('coverage, Gini and novelty equal a hand calculation', () => {
  // The exposures are 0, 1, 2 and 1, whose 16 differences sum to 12.
  const { Coverage, Gini, Novelty } = measured([0, 1]);
  expect(Coverage).toBe(3 / 4);
  expect(Gini).toBeCloseTo(12 / (2 * 16 * 1), 12);
  expect(Novelty).toBeCloseTo((1 + 2 + 2 + 1) / 4, 12);
});

test('without genres, diversity goes by shared users and there is no calibration', () => {
  const values = measured([0, 1, 2]);
  expect(values.Diversity).toBeCloseTo((1 + (1 - 1 / Math.sqrt(2)) + (1 - 2 / Math.sqrt(6))) / 3, 12);
  expect(values).not.toHaveProperty('Calibration');
});

test('with genres, diversity and calibration leave out items that have none, and users with no likes', () => {
  const { Diversity, Calibration } = measured([0, 1, 4], genres);
  expect(Diversity).toBeCloseTo(1 - 1 / Math.sqrt(2), 12);
  // User 0 liked A alone, and gets ¼ A. User 1 liked ¾ A and ¼ B, and gets B alone.
  const first = Math.log(1 / (0.99 * 0.25 + 0.01));
  const second = 0.75 * Math.log(100) + 0.25 * Math.log(0.25 / (0.99 + 0.0025));
  expect(Calibration).toBeCloseTo((first + second) / 2, 12);
});

test('with nobody to judge there are no values', () => expect(measured([], genres)).toEqual({}));

test.each([0.001, 0.3])(
  'cosines of single pairs agree with those of a whole row, at density %s',
  (density) => {
    const { ratings } = randomSlice(3000, 12, density);
    const [cosine, rows] = [
      pairCosine(transpose(ratings)),
      range(12).map((item) => cosinesWith(ratings, item)),
    ];
    for (const [i, j] of cross(range(12), range(12))) expect(cosine(i, j)).toBeCloseTo(rows[i][j], 6);
  },
);
