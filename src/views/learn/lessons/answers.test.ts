import { cross, mean, range, sum } from 'd3';
import { describe, expect, test, vi } from 'vitest';
import { sampleEstimate } from '../../../core/market/estimate';
import { itemMomentsOf } from '../../../core/market/frontiers';
import { sharpeWeights } from '../../../core/market/portfolios';
import { simulateReturns, trialsOf, truth } from '../../../core/market/simulation';
import { momentsOf, risk } from '../../../core/portfolio/moments';
import { rankingAt } from '../../../core/portfolio/path';
import { solvePath } from '../../../core/portfolio/solve';
import { caseOf, ruleNames, rules } from '../../../core/portfolio/switch';
import { seeded } from '../../../core/random';
import { expectClose } from '../../../testing/expectClose';
import { solveItems, stageOf } from '../scene';
import { toStep } from '../variables';
import { lessonsOf } from '.';
import { monthsOf } from './capm';
import { formulaOf, isDone, sceneWith, stepAt } from './lesson';
import { topFilm } from './overconfidence';
import { optimaOf, scenes } from './switching';

vi.mock('../../../workers/engine', () => ({ engine: {} }));
vi.hoisted(() => vi.stubGlobal('matchMedia', () => new EventTarget()));

/** b can be typed beyond its slider. */
const everyB = [1e-9, 1e-4, ...range(-2, 3, 0.1).map((power) => 10 ** power), 1e9];

/** Every stop of a question's sliders; of two sliders, every second or so. */
function reachable(lesson) {
  const { variables, solution } = lesson.question;
  const stops = variables.map(({ range: [low, high], step }, k) => {
    if (!step) return everyB.filter((_, at) => at % variables.length === 0);
    const stride = step * Math.ceil((high - low) / step / (variables.length > 1 ? 34 : 100));
    return [...range(low, high, stride).map((value) => toStep(value, step)), high, solution[k]];
  });
  return cross(...stops).map((values) => sceneWith(lesson, values));
}

const frontiersOf = ({ items, rho }) => solveItems(items, rho).frontiers;
const portfoliosOf = (scene) => stageOf(scene, []).portfolios;
const sharpe = (moments) => (moments.mean - 0.02) / risk(moments);
const average = (method, side, measure = sharpe) => mean(trialsOf(method), (trial) => measure(trial[side]));
const equalSharpe = sharpe(momentsOf(truth, Array(10).fill(0.1)));
const inPercent = (share, decimals = 1) => `${(100 * share).toFixed(decimals).replace('-', '−')} %`;

/**
 * For each lesson: the right option, what must be so in every state in which the answer appears, and each number of its
 * words. `shown` has the live numbers of the formula that stands beside the answer.
 */
const checks = {
  'reward-and-risk': ({ all, done, money, scene }) => {
    const flop = money ? 0 : 3;
    const [one, two] = scene.items;
    const crossing = ((two.mu - flop) * one.sigma) / (one.mu - flop);
    expect(done).toEqual(all.filter(({ items }) => items[1].sigma > crossing + 1e-9));
    return ['Yes', money ? inPercent(crossing, 0) : crossing.toFixed(2)];
  },
  mixing: ({ done, solved, scene }) => {
    for (const one of done) {
      expect(one.rho[1][0]).toBe(-1);
      expect(risk(portfoliosOf(one).mix)).toBeLessThan(0.08 * scene.items[0].sigma);
    }
    expectClose([solved.weights[0] / solved.weights[1], portfoliosOf(solved).mix.variance], [2, 0]);
    return ['zero', 'two parts'];
  },
  dominance: ({ done, solved, money }) => {
    for (const one of done) {
      const { mix } = portfoliosOf(one);
      expect([one.weights[2], mix.mean > one.items[2].mu, risk(mix) < one.items[2].sigma]).toEqual([
        0,
        true,
        true,
      ]);
    }
    const { mix } = portfoliosOf(solved);
    const { mu, sigma } = solved.items[2];
    return [
      'Yes',
      ...[mix.mean, risk(mix), mu, sigma].map((value) => (money ? inPercent(value) : value.toFixed(2))),
    ];
  },
  frontier: ({ done, scene }) => {
    for (const one of done) {
      const [, second, third] = one.items;
      expect(second.mu > third.mu && second.sigma < third.sigma).toBe(true);
      expect(Math.abs(portfoliosOf(one).minimum.weights[2] - 0.1)).toBeLessThan(0.025);
      expect(portfoliosOf(one).minimum.weights[2]).toBeLessThan(portfoliosOf(scene).minimum.weights[2]);
    }
    return ['A little', 'a tenth'];
  },
  tangency: ({ done }) => {
    for (const one of done) {
      const { optimum, minimum } = portfoliosOf(one);
      expectClose(optimum.weights, minimum.weights, 0.025);
      expect(risk(optimum)).toBeLessThan(one.items[0].sigma);
    }
    return ['minimum-variance'];
  },
  rankings: ({ done }) => {
    for (const one of done) {
      const first = (b) => rankingAt(frontiersOf(one).long.upper, b)[0];
      expect([one.b, 100, 1e9, 0.1, 1e-9].map(first)).toEqual([1, 1, 1, 2, 2]);
      expect(one.items[1].sigma).toBeLessThan(one.items[0].sigma);
    }
    return ['Cautious'];
  },
  belief: ({ all, done, shown, solved }) => {
    expect(done).toEqual(all.filter(({ ratings }) => ratings[0] >= 15));
    expect(shown(solved)).toContain(1 / Math.sqrt(1 + 15));
    return ['15'];
  },
  switching: ({ all, done }) => {
    const choices = (one) => ruleNames.map((name) => rules[name].choose(...optimaOf(one), one.b));
    const changing = (states) =>
      ruleNames.filter((_, k) => states.some((one) => choices(one)[k] !== choices(all[0])[k]));
    expect(changing(all)).toEqual(['Lin', 'Quad']);
    for (const one of done) expect(changing([one])).toEqual(['Lin', 'Quad']);
    return ['Lin and Quad'];
  },
  'tracking-error': ({ done, shown, money }) => {
    for (const one of done) expect(shown(one)[1]).toBeGreaterThan(0.9);
    return [money ? 'Index' : 'Blockbuster'];
  },
  diversification: ({ done, shown, scene }) => {
    for (const one of done) expect(Math.round(shown(one).at(-1))).toBeCloseTo(36, -0.5);
    const riskAt = (rho) => 0.4 * Math.sqrt(rho + (1 - rho) / 50);
    expect(shown({ ...scene, count: 50 }).at(-1)).toBeCloseTo(100 * riskAt(0.25), 1);
    return [inPercent(riskAt(0.8), 0), inPercent(riskAt(0.25), 0)];
  },
  'capital-market-line': ({ all, done, scene }) => {
    const before = portfoliosOf(scene);
    for (const one of all) {
      const { weights } = portfoliosOf(one).cash;
      expectClose(
        weights.map((weight) => weight / sum(weights)),
        before.sharpe.weights,
      );
    }
    for (const one of done)
      expect(sum(portfoliosOf(one).cash.weights)).toBeLessThan(sum(before.cash.weights));
    return ['Same mix'];
  },
  beta: ({ all, scene, solved }) => {
    const fitted = (one) => {
      const months = monthsOf(one);
      const values = ['market', 'stock'].map((key) => Float64Array.from(months, (month) => month[key]));
      const { covariance } = itemMomentsOf(sampleEstimate({ names: ['', ''], values, perYear: 12 }));
      return { slope: covariance[0][1] / covariance[0][0], sigma: Math.sqrt(covariance[1][1]) };
    };
    for (const one of all) expectClose(fitted(one).slope, 1.3);
    return ['the same', '1.3', ...[scene, solved].map((one) => inPercent(fitted(one).sigma))];
  },
  'security-market-line': ({ done, shown, scene, solved }) => {
    const [bank, miner] = [1.3, 0.5].map((beta) => 2 + beta * (8 - 2));
    expectClose(
      [scene, solved].map((one) => shown(one).at(-1)),
      [bank, miner],
    );
    for (const one of done) expect(shown(one).at(-1)).toBeLessThan(bank);
    return ['bank', inPercent(bank / 100), inPercent(miner / 100)];
  },
  alpha: ({ done, shown, solved }) => {
    const required = 2 + 1.8 * (8 - 2);
    expectClose(shown(solved).at(-1), 11 - required);
    for (const one of done) expect(shown(one).at(-1)).toBeLessThan(0);
    return ['Below 0', inPercent(required / 100), inPercent((11 - required) / 100)];
  },
  'estimation-error': ({ done, shown, scene }) => {
    const [few, many] = [5, 50].map((years) =>
      ['promised', 'delivered'].map((side) => average({ years }, side)),
    );
    expect(Math.round((few[0] - few[1]) / (many[0] - many[1]))).toBe(5);
    for (const one of done) expectClose(shown(one).slice(0, 2), many, 0.005);
    return ['a fifth', ...[shown(scene)[0] - shown(scene)[1], ...many].map((value) => value.toFixed(3))];
  },
  'fit-and-hold': ({ all, done, shown }) => {
    expect(done).toEqual(all.filter(({ values }) => values.years >= 40));
    expect(done).toEqual(all.filter((one) => shown(one)[1] >= shown(one)[2]));
    for (const years of [5, 10, 15, 20, 25, 30, 35])
      expect(average({ years }, 'delivered')).toBeLessThan(equalSharpe - 0.001);
    return ['40', equalSharpe.toFixed(3)];
  },
  shrinkage: ({ done, shown }) => {
    const risks = (shrink) =>
      ['promised', 'delivered'].map((side) => average({ years: 1, safest: true, shrink }, side, risk));
    for (const one of done)
      expect(shown(one).map((value) => inPercent(value / 100))).toEqual(
        risks(true).map((value) => inPercent(value)),
      );
    return [
      inPercent(risks(true)[1], 0),
      ...risks(false).map((value) => inPercent(value, 0)),
      ...risks(true).map((value) => inPercent(value)),
    ];
  },
  caps: ({ done, shown, scene }) => {
    expect(Math.max(...sharpeWeights(solvePath(truth, true), 0.02))).toBeGreaterThan(0.15);
    for (const one of done) expect(shown(one)[1]).toBeGreaterThan(shown(scene)[1]);
    const figures = cross([1, 0.15], ['promised', 'delivered'], (cap, side) =>
      average({ years: 5, cap }, side).toFixed(3),
    );
    return ['raises', ...figures];
  },
  overconfidence: ({ done, shown, scene }) => {
    expect(shown(scene).at(-1)).toBe(16);
    for (const one of done) expect(shown(one).at(-1)).toBeGreaterThan(90);
    const { promised, delivered, shortfall } = topFilm(1000, 0);
    return ['Almost always', promised.toFixed(2), delivered.toFixed(2), inPercent(shortfall, 0)];
  },
};

describe.each([...new Set([...lessonsOf('recommending'), ...lessonsOf('finance')])])('$title', (lesson) =>
  test('its answer is true wherever it appears', () => {
    const { question, scene, steps, id } = lesson;
    const { layers, ...words } = stepAt(lesson, steps.length);
    const shown = (one) =>
      [
        ...formulaOf(words, stageOf(one, layers))
          .join()
          .matchAll(/mathsf\{(\{-\})?([\d.]+)/g),
      ].map(([, minus, digits]) => (minus ? -Number(digits) : Number(digits)));
    const all = reachable(lesson);
    const done = all.filter((one) => isDone(lesson, one));
    expect(done).not.toEqual([]);
    const solved = sceneWith(lesson, question.solution);
    const [option, ...stated] = checks[id]({ all, done, shown, scene, solved, money: scene.money });
    expect(question.options[question.answer]).toContain(option);
    for (const words of stated) expect(`${question.text} ${question.because}`).toContain(words);
  }),
);

test.each(Object.keys(scenes))('the button for %s draws that case at every b', (kind) => {
  for (const b of everyB) expect(caseOf(...optimaOf({ ...scenes[kind], b })), `b = ${b}`).toBe(kind);
});

test('simulated returns have the true μ and Σ', () => {
  const { mu, covariance } = itemMomentsOf(sampleEstimate(simulateReturns(2000, 'long')));
  expectClose(mu, truth.mu, 0.02);
  expectClose(covariance, truth.covariance, 0.003);
});

test.each([0, 0.5])('the top film, shrunk by %f, is as in a simulation', (pull) => {
  const rng = seeded('films');
  const normal = () => Math.sqrt(-2 * Math.log(1 - rng.float())) * Math.cos(2 * Math.PI * rng.float());
  const tops = range(3000).map(() =>
    range(20)
      .map(() => 0.3 * normal())
      .map((truly) => ({ truly, seems: (1 - pull) * (truly + 0.3 * normal()) }))
      .reduce((top, film) => (film.seems > top.seems ? film : top)),
  );
  expectClose(
    Object.values(topFilm(20, pull)).map((value, k) => (k < 2 ? value - 3.4 : value)),
    [
      mean(tops, (top) => top.seems),
      mean(tops, (top) => top.truly),
      mean(tops, (top) => top.truly < top.seems - 0.3),
    ],
    0.025,
  );
});
