import { cross, greatest, range, sum } from 'd3';
import { describe, expect, test } from 'vitest';
import { buildDataset } from '../../io/read/building/buildDataset';
import { twoCamps } from '../../testing/tinyPairs';
import { cutSlice } from '../data/slice';
import { project } from '../estimators/gaussian';
import { dot } from '../portfolio/moments';
import { silent } from '../progress';
import { seeded } from '../random';
import { comparisonsIn, keptAfter, nextQuestion } from './questions';
import { chanceOfGain, convincing, doubtMeter, visitorLists, residual } from './visitor';
import { visitorBeliefFinder } from './visitorBelief';
import { fitVisitorModel } from './visitorModel';

const slice = cutSlice(buildDataset(twoCamps(40, 8), { name: 'camps' }), () => true, 4, true);
const model = fitVisitorModel(slice, undefined, silent);
const { space, wellKnown } = model;
const beliefAfter = (answers) => visitorBeliefFinder(model)(comparisonsIn(answers));
const ask = (answers, seats = keptAfter(answers.at(-1))) =>
  nextQuestion(space, beliefAfter(answers), wellKnown, answers, seats);

/** Answers until the questions run out, or `count` are answered. */
function interview(replyTo, count = Infinity) {
  const answers = [];
  for (let question = ask(answers); question && answers.length < count; question = ask(answers)) {
    answers.push({ first: question[0], second: question[1], reply: replyTo(...question) });
  }
  return answers;
}

describe('the questions', () => {
  test('start with the pair of largest p(1 − p)·dᵀCd', () => {
    const information = ([a, b]) => {
      const { mu, sigma } = project(
        space.prior,
        space.vectors[a].map((value, k) => value - space.vectors[b][k]),
      );
      const chance = 1 / (1 + Math.exp(space.bias[b] - space.bias[a] - mu));
      return chance * (1 - chance) * sigma ** 2;
    };
    expect(new Set(ask([]))).toEqual(new Set(greatest(cross(range(8), range(8)), information)));
  });

  test('ask every pair once, and then end', () => {
    const answers = interview(() => 'equal');
    expect(answers).toHaveLength(28);
    expect(comparisonsIn(answers)).toHaveLength(28);
  });

  test.each([0, 1])('keep the known item in place %i, and never show the unknown one again', (place) => {
    const opening = ask([]);
    const [kept, unknown] = [opening[place], opening[1 - place]];
    const [, ...rest] = interview((...pair) =>
      pair.includes(unknown) ? `${pair[0] === unknown ? 'first' : 'second'} unknown` : 'first',
    );
    expect([rest[0].first, rest[0].second][place]).toBe(kept);
    expect(rest).toHaveLength(21);
    expect(rest.flatMap(({ first, second }) => [first, second])).not.toContain(unknown);
  });

  test('find a rival for a searched item, even one that is not well known', () => {
    expect(nextQuestion(space, space.prior, [0, 1], [], [7])).toEqual([7, expect.toBeOneOf([0, 1])]);
  });

  test('end for a visitor who knows nothing', () => {
    expect(interview(() => 'both unknown')).toHaveLength(4);
  });
});

test('a later answer about a pair replaces the earlier one', () => {
  const answers = [
    { first: 1, second: 2, reply: 'first' },
    { first: 2, second: 1, reply: 'first' },
    { first: 2, second: 3, reply: 'second unknown' },
  ];
  expect(comparisonsIn(answers)).toEqual([{ first: 2, second: 1, outcome: 1 }]);
});

test('before any answer the lists are the same, and the chance is a half', () => {
  const lists = visitorLists(space, beliefAfter([]), wellKnown, 3);
  expect(lists.personalized).toEqual(lists.popular);
  expect(chanceOfGain(space, beliefAfter([]), lists)).toBe(0.5);
});

test('each camp’s visitor gets that camp’s list, and at least one of them is told to personalize', () => {
  const chances = [
    [1, [5, 6, 7]],
    [-1, [0, 1, 2]],
  ].map(([sign, favourites]) => {
    const belief = beliefAfter(interview((a, b) => (sign * (a - b) > 0 ? 'first' : 'second'), 10));
    const lists = visitorLists(space, belief, wellKnown, 3);
    expect(new Set(lists.personalized)).toEqual(new Set(favourites));
    expect(doubtMeter(space, wellKnown)(belief)).toBeGreaterThan(0.3);
    return chanceOfGain(space, belief, lists);
  });
  expect(Math.max(...chances)).toBeGreaterThan(convincing);
});

test('the chance is how often the personalized list wins for visitors drawn from the belief', () => {
  const rng = seeded(4);
  const normal = () => Math.sqrt(-2 * Math.log(1 - rng.float())) * Math.cos(2 * Math.PI * rng.float());
  const belief = {
    mean: [0.6, -0.2],
    covariance: [
      [0.25, 0],
      [0, 1],
    ],
  };
  const small = {
    bias: [0.2, 0, 0.3, 0.1],
    vectors: [
      [1, 0.5],
      [0.3, 1],
      [-0.5, 0.2],
      [2, 2],
    ],
  };
  const lists = { personalized: [3, 0], popular: [2, 3] };
  const wins = sum(range(40_000), () => {
    const taste = [0.6 + 0.5 * normal(), -0.2 + normal()];
    const liking = small.bias.map(
      (bias, item) => bias + dot(small.vectors[item], taste) + residual * normal(),
    );
    return sum(lists.personalized, (item) => liking[item]) > sum(lists.popular, (item) => liking[item]);
  });
  expect(Math.abs(chanceOfGain(small, belief, lists) - wins / 40_000)).toBeLessThan(0.008);
});

test('ten tosses of a coin seldom convince', () => {
  const convinced = range(100).filter((seed) => {
    const rng = seeded(seed);
    const belief = beliefAfter(interview(() => (rng.float() < 0.5 ? 'first' : 'second'), 10));
    return chanceOfGain(space, belief, visitorLists(space, belief, wellKnown, 3)) >= convincing;
  });
  expect(convinced.length).toBeLessThan(15);
});
