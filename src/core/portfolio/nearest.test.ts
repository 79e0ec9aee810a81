import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { seeded } from '../random';
import { correlationMatrix, leastEigenvalue } from './correlation';
import { nearestCorrelation, worstConflict } from './nearest';

test('gives the answer of Higham 2002, section 4', () => {
  const nearest = nearestCorrelation(
    correlationMatrix(3, (i, j) => Number(i - j === 1)),
    0,
  );
  expectClose([nearest[0][1], nearest[0][2], nearest[1][2]], [0.7607, 0.1573, 0.7607], 1e-4);
});

test('makes any ten items possible, and then leaves them alone', () => {
  const rng = seeded(1);
  for (let trial = 0; trial < 20; trial++) {
    const nearest = nearestCorrelation(
      correlationMatrix(10, () => 2 * rng.float() - 1),
      0.01,
    );
    expect(leastEigenvalue(nearest)).toBeCloseTo(0.01, 4);
    expect(worstConflict(nearest)).toBeUndefined();
    expectClose(nearestCorrelation(nearest, 0.01), nearest, 1e-5);
  }
});

test('names the range that two correlations of 0.9 leave for the third', () => {
  const { pivot, pair, allowed } = worstConflict(correlationMatrix(3, (_, j) => (j ? -0.9 : 0.9)));
  expect([pivot, ...pair]).toEqual([0, 1, 2]);
  expectClose(allowed, [0.62, 1]);
});
