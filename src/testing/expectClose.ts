import { expect } from 'vitest';

const flatten = (value) => (typeof value === 'number' ? [value] : Array.from(value).flatMap(flatten));

/** Numbers, or nested arrays of them, agree within `tolerance`: absolute below 1, relative above. */
export function expectClose(actual, expected, tolerance = 1e-8) {
  const [got, wanted] = [flatten(actual), flatten(expected)];
  expect(got).toHaveLength(wanted.length);
  wanted.forEach((value, k) => {
    const error = Math.abs(got[k] - value) / Math.max(1, Math.abs(value));
    expect(error, `entry ${k} is ${got[k]}, not ${value}`).toBeLessThanOrEqual(tolerance);
  });
}
