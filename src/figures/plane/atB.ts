import type { Units } from '../../core/estimators/estimator';
import { quadraticUtility, risk, type Moments } from '../../core/portfolio/moments';
import { optimumAt } from '../../core/portfolio/path';
import { formatShort, type Chart } from '../parts/chart';
import type { Label, PlacedLabel, Point } from '../parts/placeLabels';
import { arrangeAt, nameLabel, type Arrangement } from './arrange';
import { regionLabel } from './lineNames';
import type { PlottedList } from './lists';
import { spotOf } from './Optimum';
import { contourLevels, contourLine, contoursAt, pointOf } from './plane';

/** Each list's optimum and where it is drawn, and which leads. */
export function optimaOn(chart: Chart, { curves }: Arrangement, lists: PlottedList[], b: number) {
  const optima = lists.map(({ path }) => optimumAt(path, b));
  const utilities = optima.map((optimum) => quadraticUtility(optimum, b));
  const leader = utilities.indexOf(Math.max(...utilities));
  const spots = optima.map((optimum, k) => spotOf(chart, optimum, curves[k].upper));
  return { optima, utilities, leader, spots };
}

export const describeOptimum = (moments: Moments, { offset, factor }: Units): string =>
  `μ ${formatShort(offset + factor * moments.mean)}, σ ${formatShort(factor * risk(moments))}`;

/** All labels of a plot at one b. */
export function labelsAt(
  chart: Chart,
  arrangement: Arrangement,
  lists: PlottedList[],
  b: number,
  units: Units,
) {
  if (!arrangement.labelled) return undefined;
  const { optima, leader, spots } = optimaOn(chart, arrangement, lists, b);
  const names = lists.map((list, k): Label => {
    const label = nameLabel(list, spots[k]);
    return spots[k].heading === undefined
      ? label
      : { ...label, text: `${list.name}: ${describeOptimum(optima[k], units)}`, brief: list.name };
  });
  const touching = contoursAt(chart, lists, b);
  const contours = touching.some(({ length }) => length > 8)
    ? touching
    : contourLevels(chart, b).map((utility) => contourLine(chart, utility, b));
  const region = regionLabel(chart, pointOf(chart, optima[leader]), lists[leader]);
  return arrangeAt(chart, arrangement, names, contours, region);
}

/** Labels that were placed for another b: each list's name follows its optimum, and what else has moved goes unnamed. */
export function carriedAlong({ box }: Chart, labels: PlacedLabel[], lists: PlottedList[], spots: Point[]) {
  return labels.flatMap((label): PlacedLabel[] => {
    if (label.key === 'contour' || label.key === 'dominated') return [];
    const k = lists.findIndex(({ name }) => name === label.key);
    if (k < 0) return [label];
    const { x, y } = spots[k];
    const { left, right, top, bottom } = label.box;
    const dx = Math.max(box.left - left, Math.min(box.right - right, x - label.x));
    const dy = Math.max(box.top - top, Math.min(box.bottom - bottom, y - label.y));
    const moved = { left: left + dx, right: right + dx, top: top + dy, bottom: bottom + dy };
    return [{ ...label, x, y, box: moved, text: label.brief ?? label.text }];
  });
}
