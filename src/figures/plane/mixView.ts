import { max } from 'd3';
import type { DataTable } from '../../core/dataTable';
import { forecastOf, type Calibration } from '../../core/plan/forecast';
import { placesAt, type Mix } from '../../core/plan/mixes';
import { trackingPortfolio, type Candidate } from '../../core/plan/tracking';
import { risk, type Moments } from '../../core/portfolio/moments';
import { frontierPoint, optimumAt, weightsAt, type Path } from '../../core/portfolio/path';
import type { Portfolio } from '../../core/portfolio/portfolio';
import { sides, type Side } from '../../core/portfolio/switch';
import { layOut, type Chart } from '../parts/chart';
import type { Domain, Frame, Tone } from '../parts/look';
import { itemMoments } from './lists';

export type FrontierName = Side | 'mixes';

/** One user's plane against the popular list, solved for every b. Its moments are at the level of the test. */
export interface MixView {
  mix: Mix;
  calibration: Calibration;
  /** None for a user with no personalized items, who is at the origin at every b. */
  frontiers: Record<FrontierName, Portfolio> | undefined;
  /** Of all the dataset's items. */
  titles: string[];
}

export function mixViewOf(mix: Mix, calibration: Calibration, titles: string[]): MixView {
  const { candidates } = mix;
  const [personalized, popular] = sides.map((side) => candidates.filter((each) => each[side]));
  const over = (among: Candidate[]) => trackingPortfolio(among, candidates);
  const frontiers = personalized.length
    ? { personalized: over(personalized), popular: over(popular), mixes: over(candidates) }
    : undefined;
  return { mix, calibration, frontiers, titles };
}

/** Moments as they are drawn and stated. */
export const stated = ({ calibration: { level } }: MixView, { mean, variance }: Moments): Moments => ({
  mean: level * mean,
  variance: level * Math.max(0, variance),
});

/** A frontier as it is drawn, whose optimum at any b is that of the frontier itself. */
export const statedPath = ({ calibration: { level } }: MixView, { path }: Portfolio): Path => ({
  ...path,
  segments: path.segments.map((each) => ({
    ...each,
    mean: level * each.mean,
    variance: level * each.variance,
    slope: level * each.slope,
  })),
});

export const toneOf = ({ popular }: Candidate): Tone => (popular ? 'popular' : 'personalized');

/** Axes that hold the frontiers whole. A poor popular item lies far below them, and is drawn at the foot. */
export function mixDomain(view: MixView): Domain {
  if (!view.frontiers) return { x: [-0.04, 1], y: [-0.3, 1] };
  const items = itemMoments(view.frontiers.mixes).map((moments) => stated(view, moments));
  const safest = stated(view, frontierPoint(view.frontiers.personalized.path, 0));
  const right = max(items, risk)!;
  const means = items.map(({ mean }) => mean);
  const top = Math.max(...means, right / 200);
  const foot = Math.min(safest.mean, Math.max(-0.55 * top, Math.min(...means)), -0.1 * top);
  return { x: [-0.025 * right, 1.32 * right], y: [foot - 0.1 * top, 1.2 * top] };
}

export const layOutMixes = (frame: Frame, { x, y }: Domain): Chart =>
  layOut(
    frame,
    { domain: x, title: 'Risk σ against the popular list' },
    { domain: y, title: 'Expected extra hits μ' },
  );

/** The plot's numbers: each item as if it had every place, then the three optima and the served list. */
export function mixNumbers(view: MixView, b: number): DataTable {
  const { mix, frontiers, titles, calibration } = view;
  const { expected, sd } = forecastOf(placesAt(mix, b), calibration);
  function row(list: string, item: string, moments: Moments, ofItem: (number | string)[] = ['', '']) {
    const at = stated(view, moments);
    return [list, item, at.mean, risk(at), ...ofItem];
  }
  const columns = ['List', 'Item', 'Extra hits μ', 'Risk σ', 'Chance of a hit', 'Places in the best mix'];
  const served = ['Served', 'The list', expected, sd, '', ''];
  if (!frontiers) return { columns, rows: [served] };
  const [weights, moments] = [weightsAt(frontiers.mixes.path, b), itemMoments(frontiers.mixes)];
  const items = mix.candidates.map(({ item, p, popular, personalized }, k) => {
    const list = popular ? (personalized ? 'Both' : 'Popular') : 'Personalized';
    const places = weights[k] * frontiers.popular.mu.length;
    return row(list, titles[item], moments[k], [Math.min(1, calibration.level * p), places]);
  });
  const optima = [...sides, 'mixes' as const].map((name) =>
    row(frontierLooks[name].name, 'Optimum', optimumAt(frontiers[name].path, b)),
  );
  return { columns, rows: [...items, ...optima, served] };
}

export const frontierLooks = {
  mixes: { name: 'Mixes of both', tone: 'accent', weight: 7, opacity: 0.32 },
  popular: { name: 'Popular items', tone: 'popular', weight: 2.2 },
  personalized: { name: 'Personalized items', tone: 'personalized', weight: 2.2 },
} as const;
