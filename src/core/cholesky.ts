/**
 * The rows of the lower triangle L, with LLᵀ the symmetric `matrix`, of which only that triangle is read. Nothing if
 * it is not positive definite. Each user needs several tiny ones, on which ml-matrix's spends its time allocating.
 */
export function cholesky(matrix: number[][]): number[][] | undefined {
  const lower: number[][] = [];
  for (let j = 0; j < matrix.length; j++) {
    const row = new Array<number>(j + 1);
    let squares = 0;
    for (let k = 0; k < j; k++) {
      const above = lower[k];
      let sum = 0;
      for (let i = 0; i < k; i++) sum += above[i] * row[i];
      row[k] = (matrix[j][k] - sum) / above[k];
      squares += row[k] * row[k];
    }
    const pivot = matrix[j][j] - squares;
    if (!(pivot > 0)) return undefined;
    row[j] = Math.sqrt(pivot);
    lower.push(row);
  }
  return lower;
}

/** The x with LLᵀx = `side`. */
export function substitute(lower: number[][], side: number[]): number[] {
  const x = side.slice();
  for (let k = 0; k < x.length; k++) {
    const row = lower[k];
    let rest = x[k];
    for (let i = 0; i < k; i++) rest -= x[i] * row[i];
    x[k] = rest / row[k];
  }
  for (let k = x.length - 1; k >= 0; k--) {
    let rest = x[k];
    for (let i = k + 1; i < x.length; i++) rest -= x[i] * lower[i][k];
    x[k] = rest / lower[k][k];
  }
  return x;
}

function factorOf(matrix: number[][]): number[][] {
  const lower = cholesky(matrix);
  if (!lower) throw new Error('The matrix is not positive definite.');
  return lower;
}

/** For a matrix that is positive definite. */
export const solve = (matrix: number[][], side: number[]): number[] => substitute(factorOf(matrix), side);

/** For a matrix that is positive definite. */
export const determinant = (matrix: number[][]): number =>
  factorOf(matrix).reduce((product, row, k) => product * row[k] * row[k], 1);

/** For a matrix that is positive definite. */
export function inverse(matrix: number[][]): number[][] {
  const lower = factorOf(matrix);
  const columns = matrix.map((row, j) => {
    // A copy of a row holds doubles already, where a fresh array of zeros would be converted at each solve.
    const unit = row.slice().fill(0);
    unit[j] = 1;
    return substitute(lower, unit);
  });
  return columns.map((_, i) => columns.map((column) => column[i]));
}
