import type { Ratings } from '../data/sparse';
import type { Comparisons } from './comparisons';

/** A users-by-pairs matrix. Pair c is `low[c]` against `high[c]`, and a positive value favours `low[c]`. */
export interface PairTable {
  scores: Ratings;
  low: number[];
  high: number[];
}

/** `score` favours `first` if it is positive. */
export type AddScore = (first: number, second: number, score: number) => void;

export function pairTable(
  { users, items }: Pick<Comparisons, 'users' | 'items'>,
  fill: (user: number, add: AddScore) => void,
): PairTable {
  const columns = new Map<number, number>();
  const [low, high, column, value]: number[][] = [[], [], [], []];
  const add: AddScore = (first, second, score) => {
    if (first > second) return add(second, first, -score);
    const key = first * items + second;
    if (!columns.has(key)) {
      columns.set(key, low.length);
      low.push(first);
      high.push(second);
    }
    column.push(columns.get(key)!);
    value.push(score);
  };
  const offsets = new Int32Array(users + 1);
  for (let user = 0; user < users; user++) {
    fill(user, add);
    offsets[user + 1] = column.length;
  }
  const scores = {
    users,
    items: low.length,
    offsets,
    item: Int32Array.from(column),
    value: Float32Array.from(value),
  };
  return { scores, low, high };
}

/** Comparisons as pair scores of +1, 0 and −1. */
export const signedScores = (comparisons: Comparisons): PairTable =>
  pairTable(comparisons, (user, add) =>
    comparisons.each(user, (_, first, second, outcome) => add(first, second, 2 * outcome - 1)),
  );
