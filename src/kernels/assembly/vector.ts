export function indexAt(array: usize, index: usize): usize {
  return load<u32>(array + (index << 2));
}

export function sumLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** to += scale · from, for four numbers. */
export function addScaled(to: usize, from: v128, scale: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(from, scale)));
}

/** The largest |x| of `count` numbers (a multiple of 4), or NaN if there is one: its bits order above all. */
export function largestMagnitude(values: usize, count: usize): f32 {
  let largest = i32x4.splat(0);
  for (let at = values, end = values + (count << 2); at < end; at += 16) {
    largest = i32x4.max_s(largest, f32x4.abs(v128.load(at)));
  }
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 2, 3, 0, 1));
  return reinterpret<f32>(max(i32x4.extract_lane(largest, 0), i32x4.extract_lane(largest, 1)));
}

const sink = memory.data(4);

/** Reads a range in order, which brings it into the cache several times sooner than reading it at random would. */
export function prefetch(at: usize, bytes: usize): void {
  let sum: u32 = 0;
  for (const end = at + bytes; at < end; at += 64) sum += load<u32>(at);
  store<u32>(sink, sum);
}
