import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { range, sum } from 'd3';
import { project, type Gaussian } from '../estimators/gaussian';
import type { TasteSpace } from '../pairwise/laplace';
import { dot } from '../portfolio/moments';
import type { Side } from '../portfolio/switch';
import type { VisitorBelief } from './visitorBelief';

export const expectedScore = ({ bias, vectors }: TasteSpace, belief: Gaussian, item: number): number =>
  bias[item] + dot(vectors[item], belief.mean);

/** The top n of `items` for the visitor, and the top n for someone of whom nothing is known. */
export function visitorLists(
  space: TasteSpace,
  belief: Gaussian,
  items: number[],
  n: number,
): Record<Side, number[]> {
  const top = (view: Gaussian) =>
    items
      .map((item) => ({ item, score: expectedScore(space, view, item) }))
      .sort((a, b) => b.score - a.score || a.item - b.item)
      .slice(0, n)
      .map(({ item }) => item);
  return { personalized: top(belief), popular: top(space.prior) };
}

/**
 * The standard deviation of what a person makes of one item beyond what its vector explains. It was chosen on
 * simulated visitors that are kept apart for tuning; see docs/try-it.md.
 */
export const residual = 0.8;

/** From this chance on, the verdict is to personalize. */
export const convincing = 0.75;

/**
 * The chance that the personalized list has the higher total score: Φ(Δμ/√(dᵀCd + mτ²)). Δμ and d are the differences
 * between the lists' summed scores and item vectors, m counts the items that are in only one list, and τ is the residual.
 * No number of answers removes the last term, and without it the chance is overconfident. For arbitrary answers it is a half.
 */
export function chanceOfGain(
  space: TasteSpace,
  belief: VisitorBelief,
  { personalized, popular }: Record<Side, number[]>,
): number {
  const gained = personalized.filter((item) => !popular.includes(item));
  const lost = popular.filter((item) => !personalized.includes(item));
  if (!gained.length) return 0.5;
  const change = (value: (item: number) => number) => sum(gained, value) - sum(lost, value);
  const direction = range(belief.mean.length).map((k) => change((item) => space.vectors[item][k]));
  const variance = project(belief, direction).sigma ** 2 + (gained.length + lost.length) * residual ** 2;
  const gain = change((item) => expectedScore(space, belief, item));
  return 0.5 + (1 - (belief.arbitrary ?? 0)) * (normalCdf(gain, 0, Math.sqrt(variance)) - 0.5);
}

/** Gives the share of the first doubt about these items' scores, as variance, that a belief has removed. */
export function doubtMeter({ vectors, prior }: TasteSpace, items: number[]): (belief: Gaussian) => number {
  // The sum of qᵀCq over the items is the sum of the entries of C times those of Σqqᵀ.
  const scatter = prior.mean.map((_, i) =>
    prior.mean.map((_, j) => sum(items, (item) => vectors[item][i] * vectors[item][j])),
  );
  const doubt = ({ covariance }: Gaussian) => sum(covariance, (row, i) => dot(row, scatter[i]));
  const before = doubt(prior);
  return (belief) => (before ? Math.max(0, 1 - doubt(belief) / before) : 0);
}
