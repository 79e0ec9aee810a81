import { assert, constantFrom, double, integer, property } from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asOnes, itemsOf, transpose } from '../core/data/sparse';
import { permutation, seeded } from '../core/random';
import * as textbook from '../testing/textbook';
import { randomSlice, sparseOf, tableOf } from '../testing/tinySlices';
import { Arena, conjugateGradient, exp, leastSquares, log, rankProducts, rankSums, weightSolver } from '.';

const normals = (count, rng) => Float32Array.from({ length: count }, () => 0.5 * rng.normal());

function putMatrix(arena, values, size, rows = values.length / size) {
  const matrix = arena.matrix(rows, size);
  for (let row = 0; row * size < values.length; row++) {
    arena.floats(matrix.at + row * matrix.stride, size).set(values.subarray(row * size, (row + 1) * size));
  }
  return matrix;
}

/** The largest difference, as a share of the largest expected value. */
function error(actual, expected) {
  expect(actual.length).toBe(expected.length);
  const largest = (of) => expected.reduce((most, value, k) => Math.max(most, Math.abs(of(value, k))), 0);
  return largest((value, k) => value - actual[k]) / largest((value) => value);
}

test('exp and log agree with Math to rounding', () => {
  assert(
    property(double({ min: -700, max: 700, noNaN: true }), (x) => {
      expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 14);
      expect(log(Math.exp(x))).toBeCloseTo(x, 11);
    }),
    { seed: 1 },
  );
  expect([exp(-1000), exp(1000), log(0)]).toEqual([0, Infinity, -Infinity]);
});

describe('SGD', () => {
  test.each([1, 10, 64])('steps like the textbook with %i factors', (size) => {
    const rng = seeded(size);
    const factors = {
      size,
      user: normals(8 * size, rng),
      item: normals(16 * size, rng),
      bias: normals(16, rng),
    };
    // Eight triples that share no user or item give the same steps together as one after another.
    const triples = Array.from({ length: 25 }, () => [permutation(8, rng), permutation(16, rng)])
      .flatMap(([users, items]) => [...users].map((u, k) => [u, items[k], items[k + 8]]))
      .slice(0, -3);
    const arena = new Arena();
    const user = putMatrix(arena, factors.user, size);
    const item = putMatrix(arena, factors.item, size);
    const bias = putMatrix(arena, factors.bias, 16);
    const at = arena.put(Int32Array.from(triples.flat()));

    arena.kernels.stepTriples(at, triples.length, user.at, item.at, bias.at, user.stride, 0.05, 0.1);
    for (const [u, i, j] of triples) textbook.bprStep(factors, u, i, j, 0.05, 0.1);

    expect(error(arena.take(user), factors.user)).toBeLessThan(1e-5);
    expect(error(arena.take(item), factors.item)).toBeLessThan(1e-5);
    expect(error(arena.take(bias), factors.bias)).toBeLessThan(1e-5);
  });

  test('draws each like once, against the other items uniformly', () => {
    const { likes } = randomSlice(2, 12, 0.9);
    const arena = new Arena();
    const all = Int32Array.from({ length: 12 }, (_, item) => item);
    const [pool, place, liked] = [all, all, likes.item].map((array) => arena.put(array));
    const rounds = 3000;
    const triples = arena.allocate(3 * rounds * likes.item.length);
    let count = 0;
    for (let turn = 0; turn < 2 * rounds; turn++) {
      const own = itemsOf(likes, turn % 2);
      count = arena.kernels.sampleTriples(
        triples,
        count,
        turn % 2,
        liked + own.byteOffset,
        own.length,
        pool,
        place,
        12,
      );
    }

    const drawn = arena.ints(triples, 3 * count);
    const [positives, negatives] = [tableOf(2, 12, () => 0), tableOf(2, 12, () => 0)];
    for (let at = 0; at < drawn.length; at += 3) {
      positives[drawn[at]][drawn[at + 1]]++;
      negatives[drawn[at]][drawn[at + 2]]++;
    }
    for (const user of [0, 1]) {
      const own = itemsOf(likes, user);
      const share = (rounds * own.length) / (12 - own.length);
      for (const item of all) {
        expect(positives[user][item]).toBe(own.includes(item) ? rounds : 0);
        if (own.includes(item)) expect(negatives[user][item]).toBe(0);
        else expect(Math.abs(negatives[user][item] - share)).toBeLessThan(4 * Math.sqrt(share));
      }
    }
  });
});

describe.each([1, 3, 10, 32, 45])('least squares with %i factors', (size) => {
  const { likes } = randomSlice(70, 400, 0.6);
  const fixed = normals(400 * size, seeded(size));
  function solve(targets, penalty, centre) {
    const arena = new Arena();
    const solved = arena.matrix(70, size);
    expect(leastSquares(arena, targets, putMatrix(arena, fixed, size), solved, penalty)(centre)).toBe(
      'solved',
    );
    return arena.take(solved);
  }

  test.each([0.6, 0.004])('matches the textbook at density %f', (density) => {
    const targets = randomSlice(70, 400, density).ratings;
    const centre = normals(size, seeded(2));
    const expected = textbook.ridgeRows(targets, fixed, size, 5, centre);
    expect(error(solve(targets, { regularisation: 5 }, centre), expected)).toBeLessThan(1e-5);
  });

  test('with a confidence, matches weighted regression on every item', () => {
    const all = sparseOf(tableOf(70, 400, (user, item) => Number(itemsOf(likes, user).includes(item))));
    const expected = textbook.ridgeRows(
      all,
      fixed,
      size,
      5,
      undefined,
      all.value.map((like) => 1 + 3 * like),
    );
    const ones = { ...likes, value: likes.value.map(() => 1) };
    expect(error(solve(ones, { regularisation: 5, confidence: 3 }), expected)).toBeLessThan(1e-5);
  });
});

test.each([5, 33, 70])('conjugate gradients reach the exact solution with %i factors', (size) => {
  const likes = asOnes(randomSlice(70, 150, 0.05).likes);
  const penalty = { regularisation: 2, confidence: 20 };
  const arena = new Arena();
  const fixed = putMatrix(arena, normals(150 * size, seeded(size)), size);
  const [exact, approached] = [arena.matrix(70, size), arena.matrix(70, size)];
  leastSquares(arena, likes, fixed, exact, penalty)();
  const refine = conjugateGradient(arena, likes, fixed, approached, penalty);
  const errors = Array.from(
    { length: 10 },
    () => refine() && error(arena.take(approached), arena.take(exact)),
  );
  expect(errors[0]).toBeLessThan(0.5);
  expect(errors.at(-1)).toBeLessThan(1e-4);
});

test('ranks sparse products exactly like the textbook, crowded or not', () => {
  assert(
    property(integer({ min: 1, max: 300 }), constantFrom(0.003, 0.05, 0.5), (items, density) => {
      const rng = seeded(items);
      const { likes, ratings } = randomSlice(20, items, density);
      const w = tableOf(items, items, () => (rng.float() < density ? 1 + rng.int(3) : null));
      const request = { rows: 20, columns: items, depth: 6, excluded: ratings };
      const actual = rankSums(new Arena(), request, likes, sparseOf(w));
      for (let user = 0; user < 20; user++) {
        const sums = w.map((_, j) => itemsOf(likes, user).reduce((sum, i) => sum + w[i][j], 0));
        const best = [...sums.keys()]
          .filter((j) => sums[j] > 0 && !itemsOf(ratings, user).includes(j))
          .sort((a, b) => sums[b] - sums[a]);
        const row = Array.from({ length: 6 }, (_, k) => best[k] ?? -1);
        expect([...actual.item.subarray(6 * user, 6 * user + 6)]).toEqual(row);
        expect([...actual.score.subarray(6 * user, 6 * user + 6)]).toEqual(row.map((j) => sums[j] ?? 0));
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('ranks exactly like the textbook, ties and short rows included', () => {
  const count = (max) => integer({ min: 1, max });
  const depths = constantFrom(1, 2, 10, 100, 900);
  assert(
    property(
      count(40),
      count(800),
      count(12),
      depths,
      constantFrom(0, 1, 200),
      (users, items, size, depth, range) => {
        // Small whole numbers multiply and add exactly, and tie often.
        const rng = seeded(users, items);
        const whole = (length) => Float32Array.from({ length }, () => rng.int(2 * range + 1) - range);
        const factors = { size, user: whole(users * size), item: whole(items * size), bias: whole(items) };
        const seen = randomSlice(users, items, 0.2).ratings;
        const actual = rankProducts(
          new Arena(),
          { rows: users, columns: items, depth, excluded: seen },
          factors,
        );
        const expected = textbook.topProducts(factors, seen, depth);
        expect(actual.item.join()).toBe(expected.item.join());
        expect(actual.score.join()).toBe(
          expected.score.map((score) => (score > -Infinity ? score : 0)).join(),
        );
      },
    ),
    { seed: 1 },
  );
});

test.each([0, 40])(
  'a long tail of short vectors, with biases up to %i, ranks like the textbook',
  (biases) => {
    const rng = seeded(biases);
    const whole = (range) => rng.int(2 * range + 1) - range;
    const factors = {
      size: 3,
      user: Float32Array.from({ length: 3 * 30 }, (_, at) => whole(Math.floor(at / 9))),
      item: Float32Array.from({ length: 3 * 5000 }, (_, at) =>
        whole(Math.ceil(30 / (1 + (Math.floor(at / 3) % 41)))),
      ),
      bias: Float32Array.from({ length: 5000 }, () => whole(biases)),
    };
    const seen = randomSlice(30, 5000, 0.2).ratings;
    const actual = rankProducts(new Arena(), { rows: 30, columns: 5000, depth: 7, excluded: seen }, factors);
    expect(actual.item).toEqual(textbook.topProducts(factors, seen, 7).item);
  },
);

describe('item weights', () => {
  const solver = (x, order) => weightSolver(new Arena(), x, transpose(x), order);

  // The first columns are multiplied by way of X and the last through XᵀX, unless there are few rows or columns.
  test.each([
    [150, 1],
    [150, 7],
    [150, 256],
    [40, 530],
    [300, 550],
  ])('match the closed form for %i weighted rows and %i columns, at each λ', (rows, size) => {
    const rng = seeded(size);
    const table = tableOf(rows, size, (_, j) =>
      rng.float() < 0.01 + 0.8 * (j / size) ** 8 ? rng.float() : null,
    );
    const x = sparseOf(table);
    const order = permutation(size, rng);
    const solve = solver(x, order);
    const gram = new Float64Array(size * size);
    for (const [u, row] of table.entries())
      for (const i of itemsOf(x, u)) for (const j of itemsOf(x, u)) gram[i * size + j] += row[i] * row[j];

    for (const ridge of [100, 2]) {
      const p = textbook.inverse(
        gram.map((sum, at) => sum + (at % (size + 1) ? 0 : ridge)),
        size,
      );
      const weights = solve(ridge, () => {});
      let worst = 0;
      for (const [row, i] of order.entries()) {
        for (const [column, j] of order.entries()) {
          const expected = i === j ? 0 : -p[i * size + j] / p[j * size + j];
          worst = Math.max(
            worst,
            Math.abs(weights[(column & ~15) * size + 16 * row + (column & 15)] - expected),
          );
        }
      }
      expect(worst).toBeLessThan(1e-5);
    }
  });

  test('name a system that is not positive definite', () => {
    expect(solver(sparseOf([[1, 1]]), Int32Array.of(0, 1))(0, () => {})).toBe('not positive definite');
  });
});
