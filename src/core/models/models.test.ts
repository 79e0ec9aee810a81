import { describe, expect, test } from 'vitest';
import { gram, inverse } from '../../testing/textbook';
import { randomSlice, sliceOf, tableOf } from '../../testing/tinySlices';
import { itemCounts, itemsOf } from '../data/sparse';
import { silent } from '../progress';
import { seeded } from '../random';
import { Refusal } from '../refusal';
import { builtInModels, modelOf } from './builtIn';
import { listOf } from './model';
import { topFactors } from './topFactors';

const _ = null;

/** Where a model's defaults do not suit data this small. */
const small = {
  BPR: { factors: 16, rate: 0.05, regularisation: 0.05, epochs: 40 },
  EASE: { regularisation: 20, maxItems: 50 },
  iALS: { factors: 16, regularisation: 15, iterations: 8 },
  ItemKNN: { neighbours: 15, shrink: 2 },
};

const models = Object.fromEntries(
  builtInModels.map(modelOf).map((model) => {
    const defaults = Object.entries(model.parameters).map(([name, parameter]) => [name, parameter.default]);
    return [model.label, [model, { ...Object.fromEntries(defaults), ...small[model.label] }]];
  }),
);

function fit(name, slice, changes, progress = silent) {
  const [model, settings] = models[name];
  return model.fit(slice, { ...settings, ...changes }, seeded(7), progress);
}
const recommend = (name, slice, depth, changes) =>
  models[name][0].topK(fit(name, slice, changes), slice, depth);
const list = (lists, user) => [...listOf(lists, user)];

const slices = {
  'random ratings': randomSlice(45, 70, 0.3),
  'few ratings': randomSlice(45, 70, 0.02),
  'three users and four items': sliceOf([
    [5, 4, _, _],
    [_, 5, 2, _],
    [4, _, _, 5],
  ]),
  'users who liked all, none and rated none': sliceOf([
    [5, 5, 5, _],
    [1, _, _, _],
    [_, _, _, _],
  ]),
  'no likes': sliceOf([
    [1, _],
    [_, 2],
  ]),
  'no ratings': sliceOf([[_, _]]),
};

describe.each(Object.keys(models))('%s', (name) => {
  test.each(Object.keys(slices))('lists just the candidates, best first, given %s', (key) => {
    const { ratings } = slices[key];
    const rated = [...new Set(ratings.item)].sort((a, b) => a - b);
    const whole = recommend(name, slices[key], 100);
    const short = recommend(name, slices[key], 3);
    for (let user = 0; user < ratings.users; user++) {
      const candidates = rated.filter((item) => !itemsOf(ratings, user).includes(item));
      const scores = [...whole.score.subarray(100 * user, 100 * user + candidates.length)];
      expect(list(whole, user).sort((a, b) => a - b)).toEqual(candidates);
      expect(scores).toEqual(scores.filter(Number.isFinite).sort((a, b) => b - a));
      expect(list(short, user)).toEqual(list(whole, user).slice(0, 3));
    }
  });

  test('repeats itself for a seed, survives a copy and leaves its slice alone', () => {
    const slice = randomSlice(45, 70, 0.3);
    const copy = structuredClone(fit(name, slice));
    expect(models[name][0].topK(copy, slice, 10)).toEqual(recommend(name, slice, 10));
    expect(slice).toEqual(slices['random ratings']);
  });

  test('gives the wanted users the lists that they get among all', () => {
    const slice = slices['few ratings'];
    const wanted = Int32Array.of(1, 2, 17, 44);
    const [all, some] = [slice, { ...slice, wanted }].map((asked) => recommend(name, asked, 10));
    for (const user of wanted) expect(list(some, user)).toEqual(list(all, user));
  });

  test('reports progress up to 1', () => {
    const shares = [];
    fit(name, slices['random ratings'], {}, (share) => shares.push(share));
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });
});

test.each(['BPR', 'EASE', 'iALS', 'ItemKNN'])('%s finds taste groups', (name) => {
  const rng = seeded(3);
  const slice = sliceOf(
    tableOf(120, 48, (user, item) => (user % 3 === item % 3 && rng.float() < 0.5 ? 5 : _)),
  );
  const { item } = recommend(name, slice, 2);
  const inGroup = item.filter((chosen, at) => chosen % 3 === (at >> 1) % 3);
  expect(inGroup.length / item.length).toBeGreaterThan(0.98);
});

test('POP counts likes or ratings, and ranks equal counts by index', () => {
  const slice = sliceOf([
    [_, _, _, _],
    [1, 5, 4, 5],
    [2, _, 1, 4],
    [3, _, _, _],
  ]);
  expect(list(recommend('POP', slice, 4), 0)).toEqual([3, 1, 2, 0]);
  expect(list(recommend('POP', slice, 4, { counts: 'ratings' }), 0)).toEqual([0, 2, 3, 1]);
});

function expectScores(lists, { likes }, weight) {
  for (let user = 0; user < likes.users; user++) {
    list(lists, user).forEach((item, rank) => {
      const expected = [...itemsOf(likes, user)].reduce((sum, liked) => sum + weight(liked, item), 0);
      expect(lists.score[user * lists.depth + rank]).toBeCloseTo(expected, 5);
    });
  }
}

test('EASE scores by the closed form', () => {
  const slice = randomSlice(600, 70, 0.3);
  const precision = inverse(gram(slice.likes, 20), 70);
  const weight = (i, j) => -precision[70 * i + j] / precision[70 * j + j];
  expectScores(recommend('EASE', slice, 70, { maxItems: 70 }), slice, weight);
});

test('EASE models the most liked items, and the rest follow by popularity', () => {
  const slice = sliceOf([
    [_, _, _, 5, _],
    [_, _, _, _, 1],
    [5, 5, 5, 5, _],
    [_, 5, 5, 5, _],
    [_, 5, _, _, _],
  ]);
  expect([...fit('EASE', slice, { maxItems: 2 }).items]).toEqual([1, 3]);
  const lists = recommend('EASE', slice, 5, { maxItems: 2 });
  expect(list(lists, 0)).toEqual([1, 2, 0, 4]);
  expect(list(lists, 1)).toEqual([1, 3, 2, 0]);
});

test("ItemKNN sums the shrunk cosines of an item's nearest neighbours", () => {
  const slice = slices['random ratings'];
  const [together, counts] = [gram(slice.likes, 0), itemCounts(slice.likes)];
  const cosine = (i, j) => (i === j ? 0 : together[70 * i + j] / (Math.sqrt(counts[i] * counts[j]) + 2));
  const nearest = [...counts].map((_count, j) =>
    [...counts.keys()].sort((a, b) => cosine(b, j) - cosine(a, j)).slice(0, 15),
  );
  expectScores(recommend('ItemKNN', slice, 70), slice, (i, j) => (nearest[j].includes(i) ? cosine(i, j) : 0));
});

test('among pairs, every item is a candidate unless its bias is −∞', () => {
  const slice = { ...sliceOf([[5, _, _]]), feedback: 'pairs' };
  const factors = { size: 1, user: Float32Array.of(1), item: Float32Array.of(2, 1, 3) };
  expect(list(topFactors(factors, slice, 5), 0)).toEqual([2, 0, 1]);
  expect(list(topFactors({ ...factors, bias: Float32Array.of(0, 2, -Infinity) }, slice, 5), 0)).toEqual([
    1, 0,
  ]);
});

test.each([
  ['BPR', { rate: 1e6 }, /^Diverged at epoch 1\b/],
  ['BPR', { factors: 1e9 }, /ran out of memory.*fewer factors/],
  ['iALS', { factors: 1e5 }, /ran out of memory.*fewer factors/],
  ['iALS', { regularisation: 0 }, /^Diverged at iteration/],
  ['EASE', { regularisation: 0 }, /regularisation/],
])('%s refuses %o', (name, changes, message) => {
  const run = () => fit(name, sliceOf([[5, 5, 5, 1]]), changes);
  expect(run).toThrow(Refusal);
  expect(run).toThrow(message);
});

test.each(['BPR', 'EASE'])('%s fits a grid together as it fits each point alone', (name) => {
  const [model, settings] = models[name];
  const slice = slices['random ratings'];
  const grid = [{ epochs: 9 }, { epochs: 3 }, { epochs: 3, regularisation: 2 }].map((point) => ({
    ...settings,
    ...point,
  }));
  const together = [];
  model.fitEach(
    slice,
    grid,
    () => seeded(7),
    silent,
    (fitted, index) => (together[index] = model.topK(fitted, slice, 5)),
  );
  expect(together).toEqual(grid.map((point) => recommend(name, slice, 5, point)));
});

test('Trending weighs each like by 2^(−age/h), and with no halvings is POP', () => {
  const slice = sliceOf([
    [5, _, _],
    [5, _, _],
    [5, 5, _],
    [_, _, 1],
  ]);
  slice.likes.age = Float32Array.of(1, 0.5, 0.5, 0);
  expect([...fit('Trending', slice, { halvings: 4 })].map((count) => count.toFixed(6))).toEqual([
    '0.562500',
    '1.000000',
    '0.000000',
  ]);
  expect(list(recommend('Trending', slice, 3, { halvings: 4 }), 3)).toEqual([1, 0]);
  expect(recommend('Trending', slice, 3, { halvings: 0 })).toEqual(recommend('POP', slice, 3));
});
