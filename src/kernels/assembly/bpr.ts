import { randomBelow } from './random';
import { indexAt, sumLanes } from './vector';

const tripleBytes: usize = 12;

/**
 * Adds (user, liked item, other item) for each of a user's likes to `count` triples, each at a random place,
 * and returns the new count. `pool` holds the items to draw from and `place` where each lies in it. Swapping
 * the likes to the pool's end lets the draws do without rejection, however much the user liked.
 */
export function sampleTriples(
  triples: usize,
  count: usize,
  user: u32,
  likes: usize,
  likeCount: usize,
  pool: usize,
  place: usize,
  poolSize: usize,
): usize {
  if (likeCount >= poolSize) return count;
  for (let k: usize = 0; k < likeCount; k++) {
    const liked = indexAt(likes, k);
    const from = indexAt(place, liked);
    const displaced = indexAt(pool, --poolSize);
    store<u32>(pool + (from << 2), displaced);
    store<u32>(place + (displaced << 2), from);
    store<u32>(pool + (poolSize << 2), liked);
    store<u32>(place + (liked << 2), poolSize);
  }
  for (let k: usize = 0; k < likeCount; k++) {
    const last = triples + count * tripleBytes;
    const slot = triples + randomBelow(++count) * tripleBytes;
    store<u64>(last, load<u64>(slot));
    store<u32>(last, load<u32>(slot, 8), 8);
    store<u32>(slot, user);
    store<u32>(slot, indexAt(likes, k), 4);
    store<u32>(slot, indexAt(pool, randomBelow(poolSize)), 8);
  }
  return count;
}

/**
 * For each triple (u, i, j) in turn, one step up the gradient of ln σ(bᵢ − bⱼ + pᵤ·(qᵢ − qⱼ)) − λ‖θ‖²/2
 * (Rendle et al. 2009). Rows are padded with zeros to a multiple of eight numbers.
 */
export function stepTriples(
  triples: usize,
  count: usize,
  users: usize,
  items: usize,
  biases: usize,
  stride: usize,
  rate: f32,
  regularisation: f32,
): void {
  const decay: f32 = 1 - rate * regularisation;
  const decays = f32x4.splat(decay);
  for (const end = triples + count * tripleBytes; triples < end; triples += tripleBytes) {
    const user = users + indexAt(triples, 0) * stride;
    const liked = items + indexAt(triples, 1) * stride;
    const other = items + indexAt(triples, 2) * stride;
    const likedBias = biases + (indexAt(triples, 1) << 2);
    const otherBias = biases + (indexAt(triples, 2) << 2);

    let even = f32x4.splat(0);
    let odd = even;
    for (let at: usize = 0; at < stride; at += 32) {
      const p = user + at;
      const i = liked + at;
      const j = other + at;
      even = f32x4.add(even, f32x4.mul(v128.load(p), f32x4.sub(v128.load(i), v128.load(j))));
      odd = f32x4.add(odd, f32x4.mul(v128.load(p, 16), f32x4.sub(v128.load(i, 16), v128.load(j, 16))));
    }
    const margin = load<f32>(likedBias) - load<f32>(otherBias) + sumLanes(f32x4.add(even, odd));
    const step = rate / (1 + Mathf.exp(margin));

    store<f32>(likedBias, decay * load<f32>(likedBias) + step);
    store<f32>(otherBias, decay * load<f32>(otherBias) - step);
    const steps = f32x4.splat(step);
    for (let at: usize = 0; at < stride; at += 16) {
      const p = v128.load(user + at);
      const i = v128.load(liked + at);
      const j = v128.load(other + at);
      const push = f32x4.mul(steps, p);
      v128.store(user + at, f32x4.add(f32x4.mul(decays, p), f32x4.mul(steps, f32x4.sub(i, j))));
      v128.store(liked + at, f32x4.add(f32x4.mul(decays, i), push));
      v128.store(other + at, f32x4.sub(f32x4.mul(decays, j), push));
    }
  }
}
