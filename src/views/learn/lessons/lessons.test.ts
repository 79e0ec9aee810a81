import { array, assert, boolean, integer, property, shuffledSubarray, tuple } from 'fast-check';
import { renderToString } from 'katex';
import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { rankingAt, swapsOf } from '../../../core/portfolio/path';
import { expectClose } from '../../../testing/expectClose';
import { examples, figureFive } from '../examples';
import { rescaled, sceneSchema, solveItems, stageOf, withItem, withWeight } from '../scene';
import { lessonsOf } from '.';
import { asAsked, isAsAsked, formulaOf, isDone, sceneWith, stepAt } from './lesson';

vi.mock('../../../workers/engine', () => ({ engine: {} }));
vi.hoisted(() => vi.stubGlobal('matchMedia', () => new EventTarget()));

describe.each([...new Set([...lessonsOf('recommending'), ...lessonsOf('finance')])])('$title', (lesson) => {
  const { scene, question, steps } = lesson;
  const solved = sceneWith(lesson, question.solution);

  test('its task is not done at the start, and its solution does it', () => {
    expect([scene, solved].map((one) => isDone(lesson, one))).toEqual([false, true]);
    expect([scene, solved].map((one) => isAsAsked(lesson, v.parse(sceneSchema, one)))).toEqual([true, true]);
  });

  test('its question holds all else fixed', () => {
    const moved = { ...solved, ...withItem(solved, 0, { mu: 0.5 }), short: true };
    expect(isAsAsked(lesson, moved)).toBe(false);
    expect(asAsked(lesson, moved)).toMatchObject({ items: solved.items, short: false });
  });

  test('every step has a formula that can be set, even for riskless items and values out of range', () => {
    const riskless = { ...scene, items: scene.items.map((item) => ({ ...item, sigma: 0 })) };
    const wild = [-1e9, 1e9].map((value) => ({ ...scene, values: new Proxy({}, { get: () => value }) }));
    for (let step = 0; step <= steps.length; step++) {
      const { layers, ...words } = stepAt(lesson, step);
      expect(formulaOf(words, stageOf(scene, layers))).not.toEqual([]);
      for (const one of [scene, solved, riskless, ...wild])
        for (const tex of formulaOf(words, stageOf(one, layers)))
          expect(renderToString(tex, { strict: true })).not.toMatch(/NaN|Infinity|undefined/);
    }
  });
});

test('the finance track speaks of films only in its last lesson', () => {
  const words = lessonsOf('finance').map(({ title, steps, question }) =>
    JSON.stringify([title, steps, question]),
  );
  expect(words.slice(0, -1).join()).not.toMatch(/film|stars|viewer|rating|Comedy|Thriller|Western/);
});

test('Figure 5 has the paper’s covariances and its four rankings, with or without short positions', () => {
  const { covariance, long, short } = stageOf(figureFive, []).frontiers;
  expectClose([covariance[0][1], covariance[0][2], covariance[1][2]], [-0.5, -0.7, -0.4]);
  for (const { upper } of [long, short]) {
    const past = [1e-3, ...swapsOf(upper).map(({ b }) => b * 1.001)];
    const orders = past.map((b) =>
      rankingAt(upper, b)
        .map((item) => item + 1)
        .join('-'),
    );
    expect(orders).toEqual(['3-2-1', '3-1-2', '1-3-2', '1-2-3']);
  }
});

test('the examples are possible, and fit in a link', () => {
  for (const scene of Object.values(examples)) {
    expect(solveItems(scene.items, scene.rho).repaired).toBe(false);
    expect(v.is(sceneSchema, scene)).toBe(true);
  }
});

test('weights keep their sum of 1', () => {
  expectClose(withWeight({ weights: [0.5, 0.3, 0.2] }, 0, 0).weights, [0, 0.6, 0.4]);
  expectClose(withWeight({ weights: [1, 0, 0] }, 0, 0.5).weights, [0.5, 0.25, 0.25]);
  expectClose(rescaled([1.5, 0.5, -1], false), [0.75, 0.25, 0]);
});

test('a mix can be typed in any order, and then another', () => {
  const parts = array(integer({ min: 0, max: 9 }), { minLength: 4, maxLength: 4 }).filter((all) =>
    all.some(Boolean),
  );
  const order = shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  assert(
    property(array(tuple(parts, order), { minLength: 1, maxLength: 3 }), boolean(), (rounds, short) => {
      let mix = { weights: [0.25, 0.25, 0.25, 0.25] };
      for (const [sizes, items] of rounds) {
        const wanted = rescaled(sizes, false);
        for (const k of items) mix = withWeight({ ...mix, short }, k, wanted[k]);
        expectClose(mix.weights, wanted, 1e-6);
      }
    }),
    { seed: 1 },
  );
});
