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

/** The inefficient branch of the frontier: the path for −μ, so its rewards come with their sign flipped. */
export function solveLowerBranch({ mu, covariance }: ItemMoments, longOnly: boolean): Path | undefined {
  return solvePath({ mu: mu.map((value) => -value), covariance }, longOnly);
}
