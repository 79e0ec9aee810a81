/**
 * Positions of `count` items, picked one by one (Wang and Zhu 2009). With position weights wₚ ∝ 1/log₂(p + 1)
 * that sum to 1, position k takes the unused item j of largest μⱼ − b·wₖσⱼ² − 2b·Σₚ₍ₚ<ₖ₎ wₚΣₚⱼ.
 */
export function greedyOrder(
  mu: number[],
  covariance: (i: number, j: number) => number,
  b: number,
  count = mu.length,
): number[] {
  const discounts = Array.from({ length: Math.min(count, mu.length) }, (_, p) => 1 / Math.log2(p + 2));
  const total = discounts.reduce((sum, discount) => sum + discount, 0);
  const unused = mu.map((_, item) => item);
  const variance = mu.map((_, item) => covariance(item, item));
  const overlap = mu.map(() => 0);
  return discounts.map((discount, position) => {
    const weight = discount / total;
    let [place, most] = [0, -Infinity];
    for (let k = 0; k < unused.length; k++) {
      const gain = mu[unused[k]] - b * weight * variance[unused[k]] - 2 * b * overlap[unused[k]];
      if (gain > most) [place, most] = [k, gain];
    }
    const [best] = unused.splice(place, 1);
    if (position + 1 < discounts.length)
      for (const item of unused) overlap[item] += weight * covariance(best, item);
    return best;
  });
}
