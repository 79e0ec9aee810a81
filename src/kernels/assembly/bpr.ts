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

/** Steps whose slopes are found together. One alone would leave the processor waiting on its loads and its exp. */
const groupSize: usize = 8;
const groupSteps = memory.data(4 * 8);

/** pᵤ·(qᵢ − qⱼ). */
function scoreGap(user: usize, liked: usize, other: usize, stride: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (const end = user + stride; user < end; user += 32, liked += 32, other += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(user), f32x4.sub(v128.load(liked), v128.load(other))));
    odd = f32x4.add(
      odd,
      f32x4.mul(v128.load(user, 16), f32x4.sub(v128.load(liked, 16), v128.load(other, 16))),
    );
  }
  return sumLanes(f32x4.add(even, odd));
}

function stepLanes(user: usize, liked: usize, other: usize, step: v128, decay: v128): void {
  const p = v128.load(user);
  const i = v128.load(liked);
  const j = v128.load(other);
  const push = f32x4.mul(step, p);
  v128.store(user, f32x4.add(f32x4.mul(decay, p), f32x4.mul(step, f32x4.sub(i, j))));
  v128.store(liked, f32x4.add(f32x4.mul(decay, i), push));
  v128.store(other, f32x4.sub(f32x4.mul(decay, j), push));
}

/**
 * For each triple (u, i, j), one step up the gradient of ln σ(bᵢ − bⱼ + pᵤ·(qᵢ − qⱼ)) − λ‖θ‖²/2 (Rendle et al. 2009).
 * The slopes σ′ of eight triples are taken before their steps. Rows are padded with zeros to a multiple of eight.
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
  for (let first: usize = 0; first < count; first += groupSize) {
    const group = triples + first * tripleBytes;
    const end = groupSteps + (min(groupSize, count - first) << 2);

    for (let at = groupSteps, triple = group; at < end; at += 4, triple += tripleBytes) {
      const i = indexAt(triple, 1);
      const j = indexAt(triple, 2);
      const gap = scoreGap(
        users + indexAt(triple, 0) * stride,
        items + i * stride,
        items + j * stride,
        stride,
      );
      store<f32>(at, gap + load<f32>(biases + (i << 2)) - load<f32>(biases + (j << 2)));
    }

    for (let at = groupSteps; at < end; at += 4) store<f32>(at, rate / (1 + Mathf.exp(load<f32>(at))));

    for (let at = groupSteps, triple = group; at < end; at += 4, triple += tripleBytes) {
      const i = indexAt(triple, 1);
      const j = indexAt(triple, 2);
      const step = load<f32>(at);
      store<f32>(biases + (i << 2), decay * load<f32>(biases + (i << 2)) + step);
      store<f32>(biases + (j << 2), decay * load<f32>(biases + (j << 2)) - step);
      const steps = f32x4.splat(step);
      const decays = f32x4.splat(decay);
      let user = users + indexAt(triple, 0) * stride;
      let liked = items + i * stride;
      let other = items + j * stride;
      for (const last = user + stride; user < last; user += 32, liked += 32, other += 32) {
        stepLanes(user, liked, other, steps, decays);
        stepLanes(user + 16, liked + 16, other + 16, steps, decays);
      }
    }
  }
}
