import { mean, range } from 'd3';
import { expect, test } from 'vitest';
import { seeded, shuffle } from '../random';
import { reliablyBeats, segmentGains } from './gains';

const facet = (name, labels, bins) => ({ name, ordered: false, labels, binOf: Int8Array.from(bins) });
const withHistory = (users) =>
  facet(
    'history',
    ['none', 'some'],
    range(users).map(() => 1),
  );

/** Sparse, skewed scores, as a list's are. `lift` is the personal list's chance of a hit over the popular list's. */
function scores(users, lift, rng) {
  const draw = (chance) => (rng.float() < chance ? 1 / (1 + rng.int(5)) : 0);
  return {
    personal: Float64Array.from(range(users), (user) => draw(0.15 * lift(user))),
    popular: Float64Array.from(range(users), () => draw(0.15)),
  };
}

const thirds = (users) => [
  withHistory(users),
  facet(
    'kind',
    ['a', 'b', 'c'],
    range(users).map((user) => user % 3),
  ),
];

test('an interval is Student’s, at 5 % shared among the segments that can be judged', () => {
  const personal = Float64Array.from(range(31), (user) => (user < 16 ? 1 : 0.25));
  const popular = new Float64Array(31).fill(0.5);
  const facets = ['history', 'b', 'c', 'd', 'e'].map((name) => ({ ...withHistory(31), name }));
  const [{ gain, interval, verdict }] = segmentGains({ personal, popular, facets });
  const error = 0.75 * Math.sqrt((16 * 15) / (31 * 30) / 31);
  const own = (16 + 15 * 0.25) / 31;
  expect(gain).toBeCloseTo(own / 0.5 - 1, 12);
  // The printed t for a two-sided 1 % on 30 degrees of freedom.
  expect(Math.log((1 + interval[1]) / (1 + gain)) / (error / own)).toBeCloseTo(2.75, 3);
  expect(verdict).toBe('unclear');
});

test('with attributes shuffled, some segment is said to differ in under 5 % of runs', () => {
  const users = 900;
  const runs = range(300).map((seed) => {
    const rng = seeded(seed);
    const bins = (sizes) =>
      shuffle(
        Int32Array.from(range(users), (user) => sizes.findIndex((end) => user < end)),
        rng,
      );
    const facets = [
      withHistory(users),
      facet('even', ['a', 'b', 'c'], bins([300, 600, 900])),
      facet('skewed', ['a', 'b', 'c', 'd', 'e', 'f'], bins([40, 80, 140, 220, 400, 900])),
    ];
    const paired = { ...scores(users, (user) => (user % 3 ? 1 : 4), rng), facets };
    return segmentGains(paired).some(({ differs }) => differs);
  });
  expect(mean(runs, Number)).toBeLessThanOrEqual(0.05);
});

test('where no list is better, some segment gets a verdict in about 5 % of runs at most', () => {
  const found = range(300).map((seed) =>
    segmentGains({ ...scores(600, () => 1, seeded(seed)), facets: thirds(600) }).some(
      ({ verdict }) => verdict !== 'unclear',
    ),
  );
  expect(mean(found, Number)).toBeLessThan(0.07);
});

test.each([
  [
    [3, 3, 0.4],
    ['personalize', 'personalize', 'popular'],
  ],
  [
    [3, 3, 1],
    ['personalize', 'personalize', 'unclear'],
  ],
  [
    [4, 4, 2],
    ['personalize', 'personalize', 'personalize'],
  ],
  [
    [2, 0.2, 0.2],
    ['personalize', 'popular', 'popular'],
  ],
  [
    [1, 1, 1],
    ['unclear', 'unclear', 'unclear'],
  ],
])('segments with lifts of %j get their verdicts', (lifts, verdicts) => {
  const paired = { ...scores(3000, (user) => lifts[user % 3], seeded(1)), facets: thirds(3000) };

  expect(
    segmentGains(paired)
      .slice(1)
      .map(({ verdict }) => verdict),
  ).toEqual(verdicts);
});

test('a large segment that seldom has a hit, and gains nothing, differs from those that gain much', () => {
  const rng = seeded(1);
  const draw = (chance) => (rng.float() < chance ? 1 / (1 + rng.int(5)) : 0);
  const personal = Float64Array.from(range(1200), (user) => draw(user % 3 ? 0.75 : 0.05));
  const popular = Float64Array.from(range(1200), (user) => draw(user % 3 ? 0.3 : 0.05));
  expect(segmentGains({ personal, popular, facets: thirds(1200) })[1]).toMatchObject({
    name: 'a',
    verdict: 'unclear',
    differs: -1,
  });
});

test('a handful of users who all gain alike is no evidence', () => {
  const paired = {
    personal: new Float64Array(8).fill(1),
    popular: new Float64Array(8),
    facets: [withHistory(8)],
  };
  expect(reliablyBeats(paired.personal, paired.popular)).toBe(false);
  expect(segmentGains(paired)).toMatchObject([{ verdict: 'unclear', differs: 0 }]);
});
