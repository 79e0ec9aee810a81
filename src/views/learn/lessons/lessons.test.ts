import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { renderToString } from 'katex';
import { rankingAt, swapsOf } from '../../../core/portfolio/path';
import { landmarksOf } from '../../../figures/learn/landmarks';
import { expectClose } from '../../../testing/expectClose';
import { examples, figureFive } from '../examples';
import { sceneSchema, solveItems, withShort, withWeight } from '../scene';
import { lessons } from '.';
import { stageAt } from './lesson';

vi.mock('../../../workers/engine', () => ({ engine: {} }));
vi.hoisted(() => vi.stubGlobal('matchMedia', () => new EventTarget()));

const showingOf = (scene, layers = []) => ({ ...scene, layers, ...solveItems(scene.items, scene.rho) });

describe.each(lessons)('$title', (lesson) => {
  const { scene, question, steps } = lesson;
  const solved = { ...scene, ...question.solution };

  test('its task is not done at the start, and its solution does it', () => {
    const { layers } = stageAt(lesson, steps.length);
    expect([scene, solved].map((one) => question.done(showingOf(one, layers), one))).toEqual([false, true]);
    expect(v.is(sceneSchema, solved)).toBe(true);
  });

  test('every step has a formula that can be set, even for riskless items', () => {
    const riskless = { ...scene, items: scene.items.map((item) => ({ ...item, sigma: 0 })) };
    for (let step = 0; step <= steps.length; step++) {
      const { layers, formula } = stageAt(lesson, step);
      expect(formula(showingOf(scene, layers), scene)).not.toEqual([]);
      for (const one of [scene, solved, riskless])
        for (const tex of formula(showingOf(one, layers), one))
          expect(renderToString(tex, { strict: true })).not.toMatch(/NaN|Infinity|undefined/);
    }
  });
});

test('Figure 5 has the paper’s covariances and its four rankings, with or without short positions', () => {
  const { covariance, long, short } = showingOf(figureFive).frontiers;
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

test('the dominated Western keeps about a tenth of the safest mix, and less than before', () => {
  const { scene, question } = lessons.find(({ id }) => id === 'frontier');
  const [before, after] = [scene, { ...scene, ...question.solution }].map(
    (one) => landmarksOf(showingOf(one, ['minimum'])).minimum.weights[2],
  );
  expect(after).toBeCloseTo(0.1, 1);
  expect(after).toBeLessThan(before);
});

test('the examples are possible, and fit in a link', () => {
  for (const scene of Object.values(examples)) {
    expect(showingOf(scene).repaired).toBe(false);
    expect(v.is(sceneSchema, scene)).toBe(true);
  }
});

test('weights keep their sum of 1', () => {
  expectClose(withWeight([0.5, 0.3, 0.2], 0, 0), [0, 0.6, 0.4]);
  expectClose(withWeight([1, 0, 0], 0, 0.5), [0.5, 0.25, 0.25]);
  expectClose(withShort({ weights: [1.5, 0.5, -1] }, false).weights, [0.75, 0.25, 0]);
});
