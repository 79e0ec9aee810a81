import { branchesOf } from '../../core/market/frontiers';
import { risk, type Moments } from '../../core/portfolio/moments';
import { sharpeRatio } from '../../core/portfolio/sharpe';
import { contains, formatShort, layOut, type Chart } from '../parts/chart';
import type { Domain, Frame, Tone } from '../parts/look';
import type { MarkShape } from '../parts/Mark';
import { boxAround, placeLabels, type Label, type PlacedLabel, type Point } from '../parts/placeLabels';
import { itemMoments } from '../plane/lists';
import { optimumRadius, spotOf } from '../plane/Optimum';
import { frontierLine, pointOf } from '../plane/plane';
import { fitNames } from '../parts/fitNames';
import { graphOf, labelAlong } from './labelAlong';
import { fixedPortfolios, type Background, type NamedPortfolios } from './namedPortfolios';
import { rankingStretches } from './rankingStretches';

export const factorOf = (money: boolean): number => (money ? 100 : 1);
export const unitOf = (money: boolean): string => (money ? '% a year' : 'stars');

export const layOutPortfolios = (frame: Frame, domain: Domain, money: boolean): Chart =>
  layOut(
    frame,
    { domain: domain.x, title: `Risk σ (${unitOf(money)})`, factor: factorOf(money) },
    { domain: domain.y, title: `Reward μ (${unitOf(money)})`, factor: factorOf(money) },
  );

export const figuresOf = (moments: Moments, money: boolean): string =>
  `μ ${formatShort(factorOf(money) * moments.mean)}, σ ${formatShort(factorOf(money) * risk(moments))}`;

/** A portfolio without a shape is an optimum, and gets a ring. */
const looks: Record<keyof NamedPortfolios, { tone: Tone; shape?: MarkShape }> = {
  mix: { tone: 'text', shape: 'diamond' },
  optimum: { tone: 'accent' },
  pinned: { tone: 'muted' },
  sharpe: { tone: 'text', shape: 'square' },
  cash: { tone: 'accent', shape: 'triangle' },
  minimum: { tone: 'accent', shape: 'diamond' },
};

/** The mark and label of each portfolio. One beyond the chart is drawn where its line leaves. */
export function marksOf(
  chart: Chart,
  found: NamedPortfolios,
  money: boolean,
  lines: { upper: Point[]; capital: Point[] },
) {
  return Object.entries(found).map(([key, portfolio]) => {
    const spot = spotOf(chart, portfolio, key === 'cash' ? lines.capital : key === 'mix' ? [] : lines.upper);
    const text =
      spot.heading === undefined ? portfolio.name : `${portfolio.name}: ${figuresOf(portfolio, money)}`;
    const look = looks[key as keyof NamedPortfolios];
    return { key, ...spot, ...look, text, bold: true, essential: true, clearance: optimumRadius };
  });
}
export type PortfolioMark = ReturnType<typeof marksOf>[number];

/** More items than this are left unnamed. */
export const mostNames = 30;

/**
 * All of the plane that stays put while b or the reader's own mix moves. `dominated` lists items. An item
 * that has not moved keeps its label from `earlier`.
 */
export function layOutBackground(
  chart: Chart,
  background: Background,
  dominated: number[],
  earlier: PlacedLabel[] = [],
) {
  const { frontiers, layers, money, short, riskFree } = background;
  const { size } = chart.frame;
  const fixed = fixedPortfolios(background);
  const branches = branchesOf(background);
  const drawn = layers.includes('frontier') ? branches : undefined;
  const { long, capped } = frontiers;
  const upper = drawn ? frontierLine(chart, drawn.upper) : [];
  const lower = drawn?.lower ? frontierLine(chart, drawn.lower, -1) : [];
  const other = drawn && long && drawn !== long ? frontierLine(chart, long.upper) : [];
  const stretches = branches && layers.includes('rankings') ? rankingStretches(chart, branches.upper) : [];
  const pair =
    layers.includes('cloud') && frontiers.mu.length === 2 && long?.lower
      ? [frontierLine(chart, long.upper), frontierLine(chart, long.lower, -1)]
      : undefined;
  const cloud = layers.includes('cloud') && !pair ? frontiers.cloud.map((dot) => pointOf(chart, dot)) : [];
  const { sharpe } = fixed;
  const capital = sharpe ? graphOf(chart, (sigma) => riskFree + sigma * sharpeRatio(sharpe, riskFree)) : [];
  const cash = sharpe ? [pointOf(chart, { mean: riskFree, variance: 0 })] : [];

  const named = frontiers.mu.length <= mostNames;
  const names = named ? fitNames(frontiers.names, size * 12, size) : frontiers.names;
  const items = itemMoments(frontiers)
    .map((moments, k): Label => ({
      key: `item ${k}`,
      ...pointOf(chart, moments),
      text: names[k] + (dominated.includes(k) ? ' (dominated)' : ''),
      lead: stretches.length ? String(k + 1) : undefined,
      tone: dominated.includes(k) || !named ? 'muted' : 'text',
      clearance: 0.7,
    }))
    .filter(({ x, y }) => contains(chart.box, x, y));
  const marks = marksOf(chart, fixed, money, { upper, capital });
  const frontierName = capped ? 'With the cap' : short ? 'With short positions' : 'Efficient frontier';
  const lineNames = [
    ...labelAlong(chart, capital, 0.93, 'Capital market line', 'text'),
    ...labelAlong(chart, cash, 0, 'Cash', 'text'),
    ...(stretches.length ? [] : labelAlong(chart, upper, short ? 0.92 : 0.8, frontierName, 'accent')),
    ...labelAlong(chart, other, 0.75, 'Without', 'muted'),
  ];
  const rankings = stretches.flatMap(({ ranking, points }, k) => {
    const text = ranking.slice(0, 4).map((item) => item + 1);
    const height = Math.abs(points[0].y - points[points.length - 1].y);
    if (height <= size * (ranking.length > 4 ? 1.5 : 0.3)) return [];
    const labels = labelAlong(chart, points, 0.5, text.join('-') + (ranking.length > 4 ? '…' : ''), 'accent');
    return labels.map((label) => ({ ...label, key: `rank ${k}`, bold: true }));
  });
  const surroundings = {
    bounds: chart.box,
    obstacles: [
      ...items.map((item) => boxAround(item, size * 0.5)),
      ...marks.map((mark) => boxAround(mark, size * optimumRadius)),
      ...upper.filter((_, k) => k % 2 === 0).map((point) => boxAround(point, size * 0.2)),
    ],
    lines: [...upper, ...other, ...capital, ...(pair?.flat() ?? []), ...cloud.slice(0, 150)],
  };
  const same = (one: Label, other: Label) =>
    (['key', 'x', 'y', 'text', 'lead'] as const).every((part) => one[part] === other[part]);
  const kept = earlier.filter((label) => items.some((item) => same(item, label)));
  const unplaced = named ? items.filter((item) => !kept.some((label) => same(item, label))) : [];
  const labels = [
    ...kept,
    ...placeLabels(chart.frame, [...rankings, ...marks, ...unplaced, ...lineNames], {
      ...surroundings,
      earlier: kept,
      marks: kept,
    }),
  ];
  return {
    upper,
    lower,
    other,
    stretches,
    pair,
    cloud,
    capital,
    cash: cash.at(0),
    items,
    named,
    marks,
    labels,
    surroundings,
  };
}
export type BackgroundLayout = ReturnType<typeof layOutBackground>;
