import { mean } from 'd3';
import { transpose, type Ratings } from '../data/sparse';
import { dot } from '../portfolio/moments';

export type Similarity = (a: number, b: number) => number;

/** The cosine of two items' rating columns, worked out on demand. It is fastest while `a` stays the same. */
export function ratingCosine(ratings: Ratings): Similarity {
  const { offsets, item: rater, value } = transpose(ratings);
  const dense = new Float32Array(ratings.users);
  const known = Array.from({ length: ratings.items }, (): Map<number, number> | undefined => undefined);
  let spread = -1;

  function product(a: number, b: number): number {
    const memo = (known[Math.min(a, b)] ??= new Map());
    let sum = memo.get(Math.max(a, b));
    if (sum !== undefined) return sum;
    if (a !== spread) {
      if (spread >= 0)
        for (let row = offsets[spread]; row < offsets[spread + 1]; row++) dense[rater[row]] = 0;
      for (let row = offsets[a]; row < offsets[a + 1]; row++) dense[rater[row]] = value[row];
      spread = a;
    }
    sum = 0;
    for (let row = offsets[b]; row < offsets[b + 1]; row++) sum += dense[rater[row]] * value[row];
    memo.set(Math.max(a, b), sum);
    return sum;
  }

  const norms = Float64Array.from(known, (_, item) => {
    const column = value.subarray(offsets[item], offsets[item + 1]);
    return Math.sqrt(dot(column, column));
  });
  return (a, b) => (norms[a] && norms[b] ? product(a, b) / (norms[a] * norms[b]) : 0);
}

export function cosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const norms = Math.sqrt(dot(a, a) * dot(b, b));
  return norms ? dot(a, b) / norms : 0;
}

/** The Pearson correlation of two items' factor vectors. */
export function factorPearson(vectors: Float32Array[]): Similarity {
  const centred = vectors.map((vector) => {
    const centre = mean(vector) ?? 0;
    return Array.from(vector, (value) => value - centre);
  });
  return (a, b) => cosine(centred[a], centred[b]);
}
