/** A score is the dot product of a user's and an item's rows of `size` numbers, plus the item's bias. */
export interface Factors {
  size: number;
  user: Float32Array;
  item: Float32Array;
  bias: Float32Array;
}

/** The lengths of user vector at which bounds are worked out. A bound is convex in the length, so chords lie above it. */
const levels = 16;
const growth = 1.5;

function normsOf(vectors: Float32Array, size: number): Float64Array {
  return new Float64Array(vectors.length / size).map((_, row) => {
    let sum = 0;
    for (let at = row * size; at < (row + 1) * size; at++) sum += vectors[at] * vectors[at];
    return Math.sqrt(sum);
  });
}

/**
 * Ever wider sets of the most promising candidates, each by rising index, from about `fewest` to all.
 * No score exceeds bias + ‖user‖‖item‖, so `tierFor` can name the first tier outside which every item falls short of a
 * user's score. On data with a long tail, that is a small part of the items.
 */
export function tiersOf(
  { size, user, item, bias }: Factors,
  users: Int32Array,
  candidates: Int32Array,
  fewest: number,
): { tiers: Int32Array[]; tierFor: (user: number, score: number) => number } {
  const [userNorms, itemNorms] = [normsOf(user, size), normsOf(item, size)];
  const lengths = Float64Array.from(users, (row) => userNorms[row]).sort();
  const [typical, step] = [lengths[lengths.length >> 1] ?? 0, (lengths.at(-1) || 1) / levels];
  // Twice what single precision can lose in a sum of `size` products and a bias.
  const slack = (size + 2) * 2 ** -23;
  const bound = (column: number, length: number) =>
    bias[column] + slack * Math.abs(bias[column]) + (1 + slack) * length * itemNorms[column];

  const promise = itemNorms.map((_, column) => bound(column, typical));
  const order = candidates.toSorted((a, b) => promise[b] - promise[a]);
  const tiers = [candidates];
  const outside = [new Float64Array(levels + 1).fill(-Infinity)];
  for (let end = order.length; end >= growth * fewest;) {
    const start = Math.ceil(end / growth);
    const dropped = order.subarray(start, end);
    outside.unshift(
      outside[0].map((most, level) =>
        dropped.reduce((high, column) => Math.max(high, bound(column, level * step)), most),
      ),
    );
    tiers.unshift(order.slice(0, start).sort());
    end = start;
  }

  return {
    tiers,
    tierFor(row, score) {
      const level = Math.min(levels - 1, Math.floor(userNorms[row] / step));
      const share = userNorms[row] / step - level;
      const below = (bounds: Float64Array) => (1 - share) * bounds[level] + share * bounds[level + 1] < score;
      const tier = outside.findIndex(below);
      return tier < 0 ? tiers.length - 1 : tier;
    },
  };
}
