import { advice } from './advice';
import { kalloori } from './kalloori';
import type { Protocol } from './protocol';
import { zhang } from './zhang';

/** By the name that `--preset` and links give them. */
export const protocols: Record<string, Protocol> = { none: advice, zhang, kalloori };
