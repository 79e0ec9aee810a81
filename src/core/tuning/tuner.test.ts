import { describe, expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { nelderMead } from './nelderMead';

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
