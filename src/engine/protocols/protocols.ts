import { advice } from './advice';
import { kalloori } from '../papers/kalloori/protocol';
import type { Protocol } from './protocol';
import { zhang } from '../papers/zhang/protocol';

/** By the name that `--preset` and links give them. */
export const protocols: Record<string, Protocol> = { advice, zhang, kalloori };
