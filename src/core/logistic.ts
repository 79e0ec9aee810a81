import { exp, log } from '../kernels';

export const sigmoid = (margin: number): number => 1 / (1 + exp(-margin));

/** −r ln σ(r̂) − (1 − r) ln(1 − σ(r̂)) (Kalloori and Li, Eq. 4), in a form that cannot overflow. */
export const crossEntropy = (margin: number, outcome: number): number =>
  Math.max(margin, 0) - outcome * margin + log(1 + exp(-Math.abs(margin)));
