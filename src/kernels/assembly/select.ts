/** Maps a float's bits to an integer of the same order, and back. */
function flipNegative(bits: i32): i32 {
  return bits ^ ((bits >> 31) >>> 1);
}

/** How many of the numbers from `at` to `end`, in whole vectors, exceed `bound`. */
function countAbove(at: usize, end: usize, bound: f32): usize {
  const bounds = f32x4.splat(bound);
  let counts = i32x4.splat(0);
  for (; at < end; at += 16) counts = i32x4.sub(counts, f32x4.gt(v128.load(at), bounds));
  counts = i32x4.add(counts, i32x4.shuffle(counts, counts, 2, 3, 0, 1));
  return i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
}

/**
 * A bound, no lower than `floor`, that the best `depth` scores exceed and few others do. The scores are dealt into
 * groups; what `depth` of the groups' maxima exceed, found by bisection, `depth` scores exceed too.
 */
function findBound(scores: usize, bytes: usize, depth: usize, floor: f32, maxima: usize): f32 {
  const groupBytes = min(bytes, (depth + 4) << 4);
  memory.copy(maxima, scores, groupBytes);
  for (let start = groupBytes; start < bytes; start += groupBytes) {
    for (let at: usize = 0, end = min(groupBytes, bytes - start); at < end; at += 16) {
      v128.store(maxima + at, f32x4.pmax(v128.load(maxima + at), v128.load(scores + start + at)));
    }
  }
  let low = i64(flipNegative(reinterpret<i32>(floor)));
  let high = i64(reinterpret<i32>(f32.POSITIVE_INFINITY));
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    const bound = reinterpret<f32>(flipNegative(i32(middle)));
    const count = countAbove(maxima, maxima + groupBytes, bound);
    if (count === depth) return bound;
    low = select(middle, low, count > depth);
    high = select(high, middle - 1, count > depth);
  }
  return reinterpret<f32>(flipNegative(i32(low)));
}

/**
 * Writes the best `depth` of `count` scores (a multiple of 4) that exceed `floor`, best first and equal scores
 * by rising index; a short row ends in index −1 and score 0. `work` has room for 2·count + 4 numbers.
 * Counting each survivor's betters does more comparisons than a heap, but four at a time and with no branch.
 */
export function selectBest(
  scores: usize,
  count: usize,
  depth: usize,
  floor: f32,
  bestIndices: usize,
  bestScores: usize,
  work: usize,
): void {
  const bytes = count << 2;
  const bound = findBound(scores, bytes, depth, floor, work);
  const indices = work;
  const survivors = work + bytes;

  // Of the scores that only just exceed the bound, which may be all of them, the first `depth` are enough.
  const least = reinterpret<f32>(flipNegative(flipNegative(reinterpret<i32>(bound)) + 1));
  const bounds = f32x4.splat(bound);
  let kept: usize = 0;
  let ties: usize = 0;
  for (let at: usize = 0; at < bytes; at += 16) {
    for (let lanes = i32x4.bitmask(f32x4.gt(v128.load(scores + at), bounds)); lanes; lanes &= lanes - 1) {
      const found = at + (ctz(lanes) << 2);
      const score = load<f32>(scores + found);
      if (score === least && ++ties > depth) continue;
      store<u32>(indices + kept, found >> 2);
      store<f32>(survivors + kept, score);
      kept += 4;
    }
  }
  v128.store(survivors + kept, f32x4.splat(f32.NaN));

  memory.fill(bestIndices, 0xff, depth << 2);
  memory.fill(bestScores, 0, depth << 2);
  for (let at: usize = 0; at < kept; at += 4) {
    const score = load<f32>(survivors + at);
    let rank = countAbove(survivors, survivors + kept, score);
    // Equal scores claim the same rank, and arrive by rising index.
    while (rank < depth && load<i32>(bestIndices + (rank << 2)) >= 0) rank++;
    if (rank >= depth) continue;
    store<u32>(bestIndices + (rank << 2), load<u32>(indices + at));
    store<f32>(bestScores + (rank << 2), score);
  }
}
