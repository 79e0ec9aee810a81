import { Matrix, inverse as libraryInverse } from 'ml-matrix';
import { expect, test } from 'vitest';
import { cholesky, determinant, inverse, solve } from './cholesky';
import { seeded } from './random';

test('factors the textbook’s example, and refuses what is not positive definite', () => {
  const matrix = [
    [4, 12, -16],
    [12, 37, -43],
    [-16, -43, 98],
  ];
  expect(cholesky(matrix)).toEqual([[2], [6, 1], [-8, 5, 3]]);
  expect(determinant(matrix)).toBe(36);
  expect(cholesky(matrix.with(2, [-16, -43, 89]))).toBeUndefined();
  expect(() => inverse([[NaN]])).toThrow('not positive definite');
});

test.each([1, 2, 5, 12])('inverts and solves %i unknowns as ml-matrix does', (size) => {
  const rng = seeded(size);
  const rows = Matrix.rand(size + 2, size, { random: () => rng.normal() });
  const matrix = rows.transpose().mmul(rows);
  const expected = libraryInverse(matrix);
  expect(Matrix.sub(expected, inverse(matrix.to2DArray())).norm()).toBeLessThan(1e-10);
  const solution = Matrix.columnVector(solve(matrix.to2DArray(), rows.getRow(0)));
  expect(solution.sub(expected.mmul(rows.getRowVector(0).transpose())).norm()).toBeLessThan(1e-10);
});
