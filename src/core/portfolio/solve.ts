import { criticalLine } from './longOnly';
import type { ItemMoments } from './moments';
import { solveSegment, type Path } from './path';

/** The optima for every b, or nothing if there is no finite optimum. */
export function solvePath(moments: ItemMoments, longOnly: boolean): Path | undefined {
  if (longOnly) {
    const segments = criticalLine(moments);
    return segments && { longOnly, segments };
  }
  const segment = solveSegment(moments);
  return segment && { longOnly, segments: [segment] };
}

/** The path for these is the inefficient branch of the frontier, with the sign of its rewards flipped. */
export const mirrored = ({ mu, covariance }: ItemMoments): ItemMoments => ({
  mu: mu.map((value) => -value),
  covariance,
});

export const solveLowerBranch = (moments: ItemMoments, longOnly: boolean): Path | undefined =>
  solvePath(mirrored(moments), longOnly);

/** As `solvePath` without short positions, and with no weight above `cap`. */
export function solveCappedPath(moments: ItemMoments, cap: number): Path | undefined {
  const segments = criticalLine(moments, cap);
  return segments && { longOnly: true, cap, segments };
}
