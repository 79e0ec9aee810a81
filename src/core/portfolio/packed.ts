import type { Path } from './path';
import type { Portfolio } from './portfolio';

/**
 * Every user's portfolio in one array, cheap to cache and to send between threads. A user's record is:
 * n, shrinkage, items, μ, Σ's lower triangle, then for each segment its start, mean, variance, slope, g and h.
 * A user with nothing left to recommend has an empty record.
 */
export interface Portfolios {
  longOnly: boolean;
  offsets: Int32Array;
  records: Float64Array;
}

const triangle = (n: number) => (n * (n + 1)) / 2;

/** About how many numbers a record takes; a long-only path has about one segment for each item. */
export const recordLength = (n: number, longOnly: boolean): number =>
  2 + 2 * n + triangle(n) + (longOnly ? n : 1) * (4 + 2 * n);

function writeRecord({ items, shrinkage, mu, covariance, path }: Portfolio, write: (value: number) => void) {
  const writeAll = (values: ArrayLike<number>, count = values.length) => {
    for (let k = 0; k < count; k++) write(values[k]);
  };
  for (const part of [[items.length, shrinkage], items, mu]) writeAll(part);
  covariance.forEach((row, i) => writeAll(row, i + 1));
  for (const { start, mean, variance, slope, g, h } of path.segments)
    for (const part of [[start, mean, variance, slope], g, h]) writeAll(part);
}

const pieceLength = 2 ** 14;

export function packPortfolios(
  users: number,
  longOnly: boolean,
  portfolioFor: (user: number) => Portfolio | undefined,
): Portfolios {
  const offsets = new Int32Array(users + 1);
  const pieces: Float64Array[] = [];
  let length = 0;
  function write(value: number) {
    if (length % pieceLength === 0) pieces.push(new Float64Array(pieceLength));
    pieces[pieces.length - 1][length++ % pieceLength] = value;
  }
  for (let user = 0; user < users; user++) {
    const portfolio = portfolioFor(user);
    if (portfolio) writeRecord(portfolio, write);
    offsets[user + 1] = length;
  }
  const records = new Float64Array(length);
  pieces.forEach((piece, k) => records.set(piece.subarray(0, length - k * pieceLength), k * pieceLength));
  return { longOnly, offsets, records };
}

/** All that rankings and choices need of a portfolio. */
export interface Solved {
  items: ArrayLike<number>;
  path: Path;
}

export function unpackSolved({ longOnly, offsets, records }: Portfolios, user: number): Solved | undefined {
  const [from, to] = [offsets[user], offsets[user + 1]];
  if (from === to) return undefined;
  const n = records[from];
  const run = (at: number) => records.subarray(at, at + n);
  const segments = [];
  for (let at = from + 2 + 2 * n + triangle(n); at < to; at += 4 + 2 * n) {
    segments.push({
      start: records[at],
      mean: records[at + 1],
      variance: records[at + 2],
      slope: records[at + 3],
      g: run(at + 4),
      h: run(at + 4 + n),
    });
  }
  return { items: run(from + 2), path: { longOnly, segments } };
}

/** The tolerances between which a user's segment at `t` holds, then its mean, variance and slope. It unpacks nothing else. */
export function stretchAt({ offsets, records }: Portfolios, user: number, t: number): number[] | undefined {
  const [from, to] = [offsets[user], offsets[user + 1]];
  if (from === to) return undefined;
  const n = records[from];
  const length = 4 + 2 * n;
  let at = from + 2 + 2 * n + triangle(n);
  while (at + length < to && records[at + length] <= t) at += length;
  const end = at + length < to ? records[at + length] : Infinity;
  return [records[at], end, records[at + 1], records[at + 2], records[at + 3]];
}

export function unpackPortfolio(portfolios: Portfolios, user: number): Portfolio | undefined {
  const solved = unpackSolved(portfolios, user);
  if (!solved) return undefined;
  const { records, offsets } = portfolios;
  const n = solved.items.length;
  const rewards = offsets[user] + 2 + n;
  const mu = Array.from(records.subarray(rewards, rewards + n));
  const entry = (i: number, j: number) => records[rewards + n + triangle(Math.max(i, j)) + Math.min(i, j)];
  const covariance = mu.map((_, i) => mu.map((_, j) => entry(i, j)));
  return { ...solved, mu, covariance, shrinkage: records[offsets[user] + 1] };
}
