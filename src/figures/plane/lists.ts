import { risk, type ItemMoments, type Moments } from '../../core/portfolio/moments';
import { frontierPoint, optimumAt, type Path } from '../../core/portfolio/path';
import type { Domain, Tone } from '../parts/look';
import { domainAround } from './plane';

/** A list on the plot. `items` follow `mu`; their keys are unique over the whole plot. */
export interface PlottedList extends ItemMoments {
  name: string;
  tone: Tone;
  path: Path;
  items: { key: string; title: string }[];
}

export const itemMoments = ({ mu, covariance }: ItemMoments): Moments[] =>
  mu.map((mean, item) => ({ mean, variance: covariance[item][item] }));

/** Axes for these lists. They hold the optima at `b` too, unless that would crush the items into a corner. */
export function fitDomain(lists: PlottedList[], b: number, stretch = 1.5): Domain {
  const fixed = lists.flatMap((list) => [...itemMoments(list), frontierPoint(list.path, 0)]);
  const { x, y } = domainAround(fixed);
  const near = (optimum: Moments) =>
    risk(optimum) < x[1] + stretch * (x[1] - x[0]) && optimum.mean < y[1] + stretch * (y[1] - y[0]);
  return domainAround([...fixed, ...lists.map(({ path }) => optimumAt(path, b)).filter(near)]);
}
