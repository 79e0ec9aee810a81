import { describe, expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { silent } from '../progress';
import { nelderMead } from './nelderMead';
import { tune } from './tuner';

describe('Nelder–Mead', () => {
  test('finds the floor of Rosenbrock’s valley', () => {
    expectClose(
      nelderMead(([x, y]) => 100 * (y - x * x) ** 2 + (1 - x) ** 2, [-1.2, 1], 400),
      [1, 1],
      1e-6,
    );
  });

  test('stays at the start on a flat function', () => {
    expect(nelderMead(() => 0, [3, 4], 30)).toEqual([3, 4]);
  });
});

test('a grid’s winner is judged on users who did not choose it', () => {
  // Each point suits one fold of users alone, and the last suits its own best.
  const objective = (grid) =>
    grid.map(({ k }) => new Float64Array(10).map((_, user) => (user % 5 === k ? 1 + k : 0)));
  const { winner, outOfFold } = tune({ grid: [0, 1, 2, 3, 4].map((k) => ({ k })) }, objective, silent);
  expect(winner).toEqual({ k: 4 });
  expect([...outOfFold]).toEqual(Array(10).fill(0));
});
