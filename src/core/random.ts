import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Rng {
  /** Uniform on [0, 1). */
  float(): number;
  /** Uniform on 0 … count − 1. */
  int(count: number): number;
  /** Mean 0, variance 1, bell-shaped. A sum of uniforms, as `Math.log` differs between browsers. */
  normal(): number;
}

/** FNV-1a, 32 bits. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let k = 0; k < text.length; k++) hash = Math.imul(hash ^ text.charCodeAt(k), 0x01000193);
  return hash >>> 0;
}

/** A stream of random numbers. Each purpose gets its own, so one task's draws never shift another's. */
export function seeded(seed: number | string, ...purpose: (string | number)[]): Rng {
  const generator = xoroshiro128plus(hashText([seed, ...purpose].join('/')) | 0);
  generator.jump();
  const float = () => uniformFloat64(generator);
  return {
    float,
    int: (count) => uniformInt(generator, 0, count - 1),
    normal: () => (float() + float() + float() + float() - 2) * Math.sqrt(3),
  };
}

/** Shuffles in place (Fisher–Yates). */
export function shuffle<T extends { length: number; [index: number]: unknown }>(values: T, rng: Rng): T {
  const slots: { [index: number]: unknown } = values;
  for (let k = values.length - 1; k > 0; k--) {
    const other = rng.int(k + 1);
    const kept = slots[k];
    slots[k] = slots[other];
    slots[other] = kept;
  }
  return values;
}

/** 0 … count − 1 in random order. */
export function permutation(count: number, rng: Rng): Int32Array {
  const order = new Int32Array(count);
  for (let k = 0; k < count; k++) order[k] = k;
  return shuffle(order, rng);
}
