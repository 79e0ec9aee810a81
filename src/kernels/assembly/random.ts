let state: u64 = 0;

export function seedRandom(high: u32, low: u32): void {
  state = (u64(high) << 32) | u64(low);
}

/** Uniform on 0 … count − 1, from the top half of Knuth's 64-bit linear congruential generator. */
export function randomBelow(count: usize): usize {
  // oxlint-disable-next-line no-loss-of-precision -- AssemblyScript reads these as 64-bit integers
  state = state * 6364136223846793005 + 1442695040888963407;
  return usize(((state >> 32) * u64(count)) >> 32);
}

/** Uniform on ±limit. */
export function fillUniform(values: usize, count: usize, limit: f32): void {
  const steps: usize = 1 << 23;
  for (let k: usize = 0; k < count; k++) {
    store<f32>(values + (k << 2), (f32(i32(randomBelow(2 * steps))) / f32(steps) - 1) * limit);
  }
}

/** Fisher–Yates. */
export function shuffle(values: usize, count: usize): void {
  for (let left = count; left > 1; left--) {
    const last = values + ((left - 1) << 2);
    const other = values + (randomBelow(left) << 2);
    const kept = load<u32>(last);
    store<u32>(last, load<u32>(other));
    store<u32>(other, kept);
  }
}
