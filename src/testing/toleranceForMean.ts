/** The risk tolerance at which the optimum's reward is `mean`, or the nearest that the frontier offers. */
export function toleranceForMean({ segments }, mean) {
  const segment = segments.findLast((s) => s.mean + s.slope * s.start <= mean) ?? segments[0];
  return segment.slope > 0 ? Math.max(segment.start, (mean - segment.mean) / segment.slope) : segment.start;
}
