/** A customary code for "not rated" that is among the values and lies well apart from all the others. */
export function strayCode(values: number[] | Float32Array): number | undefined {
  const isApart = (code: number) =>
    code === -1
      ? values.every((value) => value === code || value > 0) && values.some((value) => value >= 5)
      : values.every((value) => value === code || Math.abs(value) < Math.abs(code) / 4) &&
        values.some((value) => value !== code);
  return [99, 999, 9999, -1, -99, -999].find((code) => values.includes(code) && isApart(code));
}

/** A matrix with no empty cell must have such a code, or fill most cells with −1, or write 0 below a positive scale. */
export const matrixCode = (values: number[]): number | undefined =>
  strayCode(values) ??
  (values.filter((value) => value === -1).length > values.length / 2 &&
  values.every((value) => value === -1 || value >= 0) &&
  values.some((value) => value > 1)
    ? -1
    : values.includes(0) && values.every((value) => value >= 0)
      ? 0
      : undefined);
