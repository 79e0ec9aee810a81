import { range } from 'd3';
import type { Units } from '../../core/estimators/estimator';
import { quadraticUtility, risk, type Moments } from '../../core/portfolio/moments';
import { frontierPoint, optimumAt, type Path } from '../../core/portfolio/path';
import { layOut, padded, type Chart } from '../parts/chart';
import type { Domain, Frame, Range } from '../parts/look';
import { evenlyAlong, type Point } from '../parts/placeLabels';

/** The μ–σ plane: risk to the right, reward upward. */
export const layOutPlane = (frame: Frame, domain: Domain, { reward, offset, factor }: Units): Chart =>
  layOut(
    frame,
    { domain: domain.x, title: 'Risk σ', factor },
    { domain: domain.y, title: `Reward μ (${reward})`, offset, factor },
  );

export const pointOf = ({ x, y }: Chart, moments: Moments): Point => ({
  x: x(risk(moments)),
  y: y(moments.mean),
});

/** Axes that hold all of `points`, with room for labels; the risk axis starts at 0 if that wastes little. */
export function domainAround(points: Moments[]): Domain {
  const [low, high] = padded(points.map(risk), 0.2);
  const rewards = points.map(({ mean }) => mean);
  // Labels prefer the right of their points.
  const right = high + 0.1 * (high - low);
  return { x: [low < 0.25 * high ? 0 : low, right], y: padded(rewards, 0.14) };
}

/** The visible stretch of a frontier. `sign` is −1 for a path made by `solveLowerBranch`. */
export function frontierLine(chart: Chart, path: Path, sign: 1 | -1 = 1): Point[] {
  const farthest = chart.x.domain()[1];
  const [low, high] = chart.y
    .domain()
    .map((mean) => sign * mean)
    .sort((a, b) => a - b);
  const steps = Math.ceil(96 / path.segments.length) + 2;
  return path.segments.flatMap(({ start, mean, variance, slope }, index) => {
    const reach = slope
      ? Math.min((high - mean) / slope, Math.sqrt(Math.max(0, farthest ** 2 - variance) / slope))
      : start;
    const from = slope ? Math.max(start, (low - mean) / slope) : start;
    const to = Math.min(path.segments[index + 1]?.start ?? Infinity, reach);
    if (to < from) return [];
    return range(to > from ? steps + 1 : 1).map((step) => {
      // Closer together near the start, where the curve bends most.
      const point = frontierPoint(path, from + (to - from) * (step / steps) ** 1.5);
      return pointOf(chart, { ...point, mean: sign * point.mean });
    });
  });
}

/** The risks between which the contour μ = utility + bσ² is in view. */
function contourSpan({ x, y }: Chart, utility: number, b: number): Range {
  const riskAt = (mean: number) => Math.sqrt(Math.max(0, mean - utility) / b);
  return [Math.max(x.domain()[0], riskAt(y.domain()[0])), Math.min(x.domain()[1], riskAt(y.domain()[1]))];
}

function contourLine(chart: Chart, utility: number, b: number): Point[] {
  const [from, to] = contourSpan(chart, utility, b);
  const risks = to > from ? range(25).map((step) => from + ((to - from) * step) / 24) : [];
  return evenlyAlong(
    chart,
    risks.map((sigma) => ({ x: chart.x(sigma), y: chart.y(utility + b * sigma ** 2) })),
  );
}

/** The contour that touches each list's frontier. */
export const contoursAt = (chart: Chart, lists: { path: Path }[], b: number): Point[][] =>
  lists.map(({ path }) => contourLine(chart, quadraticUtility(optimumAt(path, b), b), b));

/** Utilities whose contours are evenly spaced across the plot. */
export function contourLevels({ x, y }: Chart, b: number): number[] {
  const [[nearest, farthest], [low, high]] = [x.domain(), y.domain()];
  const count = 9;
  // Each passes through a point of the falling diagonal, so they stay spread out however steep they get.
  return range(count).map((step) => {
    const share = (step + 0.5) / count;
    return high - share * (high - low) - b * (nearest + share * (farthest - nearest)) ** 2;
  });
}

/** The visible stretch of a contour, as a path; a parabola is exactly one quadratic Bézier curve. */
export function contourPath(chart: Chart, utility: number, b: number): string {
  const { x, y } = chart;
  const [from, to] = contourSpan(chart, utility, b);
  if (!(to > from)) return '';
  const at = (sigma: number, square: number) =>
    `${x(sigma).toFixed(2)} ${y(utility + b * square).toFixed(2)}`;
  return `M${at(from, from * from)}Q${at((from + to) / 2, from * to)} ${at(to, to * to)}`;
}
