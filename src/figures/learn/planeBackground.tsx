import { cumsum, interpolate, pairs, quantize } from 'd3';
import { branchesOf, type Frontiers } from '../../core/market/frontiers';
import { namedPortfolios } from '../../core/market/portfolios';
import type { Path } from '../../core/portfolio/path';
import { sharpeRatio } from '../../core/portfolio/sharpe';
import { contains, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { fitNames } from '../parts/fitNames';
import { Labels } from '../parts/Labels';
import type { Tone } from '../parts/look';
import { Mark } from '../parts/Mark';
import { boxAround, placeLabels, type Label, type PlacedLabel, type Point } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { tinted } from '../parts/tint';
import { itemMoments } from '../plane/lists';
import { optimumRadius } from '../plane/Optimum';
import { frontierLine, pointOf } from '../plane/plane';
import { portfolioMarks } from './portfolioMarks';
import { rankingStretches } from './rankingStretches';
import { mostNames, shownPortfolios, type Showing } from './showing';

/** Names a line at the point that lies a `share` of the way along its visible part. */
function labelAlong({ box }: Chart, line: Point[], share: number, text: string, tone: Tone): Label[] {
  const visible = line.filter(({ x, y }) => contains(box, x, y));
  const lengths = cumsum([0, ...pairs(visible, (one, next) => Math.hypot(next.x - one.x, next.y - one.y))]);
  const point = visible.find((_, k) => lengths[k] >= share * lengths.at(-1)!);
  return point ? [{ key: text, ...point, text, tone, clearance: 0.45 }] : [];
}

/** A function's graph across a chart, with points enough to name it and to keep labels off it. */
export const graphOf = ({ x, y, box }: Chart, valueAt: (across: number) => number): Point[] =>
  quantize(interpolate(box.left, box.right), 61).map((at) => ({ x: at, y: y(valueAt(x.invert(at))) }));

/** `dominated` lists items. */
export type Background = Pick<Showing, 'layers' | 'money' | 'short' | 'riskFree'> & { dominated: number[] };

/**
 * All of the plane that stays put while b or the reader's own mix moves: its `lines`, and the marks and labels to draw
 * `over` them. An item that has not moved keeps its label from `earlier`.
 */
export function drawBackground(
  chart: Chart,
  frontiers: Frontiers,
  background: Background,
  earlier: PlacedLabel[] = [],
) {
  const { layers, money, short, riskFree, dominated } = background;
  const { frame, box } = chart;
  const { size } = frame;
  const { long, capped } = frontiers;
  const lineOf = (path?: Path, sign?: -1) => (path ? frontierLine(chart, path, sign) : []);
  const branches = branchesOf({ frontiers, short });
  const drawn = layers.includes('frontier') ? branches : undefined;
  const upper = lineOf(drawn?.upper);
  const other = drawn && drawn !== long ? lineOf(long?.upper) : [];
  const stretches = branches && layers.includes('rankings') ? rankingStretches(chart, branches.upper) : [];
  // The mixes of two items lie on one line.
  const clouded = layers.includes('cloud');
  const pair =
    clouded && frontiers.mu.length === 2
      ? [...lineOf(long?.lower, -1).reverse(), ...lineOf(long?.upper)]
      : [];
  const cloud = clouded && !pair.length ? frontiers.cloud.map((dot) => pointOf(chart, dot)) : [];
  const fixed = shownPortfolios({ layers, portfolios: namedPortfolios({ ...background, frontiers }) });
  const sharpe = fixed.find(({ id }) => id === 'sharpe');
  const capital = sharpe ? graphOf(chart, (sigma) => riskFree + sigma * sharpeRatio(sharpe, riskFree)) : [];
  const cash = labelAlong(
    chart,
    sharpe ? [pointOf(chart, { mean: riskFree, variance: 0 })] : [],
    0,
    'Cash',
    'text',
  );
  const marks = portfolioMarks(chart, fixed, money, { upper, capital });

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
    .filter(({ x, y }) => contains(box, x, y));
  const frontierName = capped ? 'With the cap' : short ? 'With short positions' : 'Efficient frontier';
  const lineNames = [
    ...labelAlong(chart, capital, 0.93, 'Capital market line', 'text'),
    ...cash,
    ...labelAlong(chart, stretches.length ? [] : upper, short ? 0.92 : 0.8, frontierName, 'accent'),
    ...labelAlong(chart, other, 0.75, 'Without', 'muted'),
  ];
  const rankings = stretches.flatMap(({ ranking, points }, k) => {
    const text = ranking.slice(0, 4).map((item) => item + 1);
    if (points[0].y - points[points.length - 1].y <= size * (ranking.length > 4 ? 1.5 : 0.3)) return [];
    const labels = labelAlong(chart, points, 0.5, text.join('-') + (ranking.length > 4 ? '…' : ''), 'accent');
    return labels.map((label) => ({ ...label, key: `rank ${k}`, bold: true }));
  });
  const surroundings = {
    bounds: box,
    obstacles: [
      ...items.map((item) => boxAround(item, size * 0.5)),
      ...marks.map((mark) => boxAround(mark, size * optimumRadius)),
      ...upper.filter((_, k) => k % 2 === 0).map((point) => boxAround(point, size * 0.2)),
    ],
    lines: [...upper, ...other, ...capital, ...pair, ...cloud.slice(0, 150)],
  };
  const same = (one: Label, other: Label) =>
    (['key', 'x', 'y', 'text', 'lead'] as const).every((part) => one[part] === other[part]);
  const kept = earlier.filter((label) => items.some((item) => same(item, label)));
  const unplaced = named ? items.filter((item) => !kept.some((label) => same(item, label))) : [];
  const wanted = [...rankings, ...marks, ...unplaced, ...lineNames];
  const labels = [...kept, ...placeLabels(frame, wanted, { ...surroundings, earlier: kept, marks: kept })];

  // One path of small squares, which paint far faster than round dots.
  const side = round(size / 5.5);
  const dots = cloud.map(
    ({ x, y }) => `M${Math.round(x - side / 2)} ${Math.round(y - side / 2)}h${side}v${side}h-${side}`,
  );
  const lines = (
    <>
      <Curve frame={frame} along={pair} tone="accent" />
      {dots.length > 0 && (
        <path
          d={dots.join('')}
          fill={frame.palette.faint}
          fillOpacity={0.75}
          shapeRendering="optimizeSpeed"
        />
      )}
      <Curve
        frame={frame}
        along={lineOf(drawn?.lower, -1)}
        tone="accent"
        weight={1.3}
        dash="dashed"
        opacity={0.5}
      />
      <Curve frame={frame} along={other} tone="faint" weight={8} opacity={0.6} />
      {!stretches.length && <Curve frame={frame} along={upper} tone="accent" weight={3} />}
      {stretches.map(({ points }, k) => (
        <Curve key={k} frame={tinted(frame, k)} along={points} tone="accent" weight={5} />
      ))}
      <Curve frame={frame} along={capital} tone="text" weight={1.6} />
    </>
  );
  const frameOf = ({ key }: Label) => (key.startsWith('rank ') ? tinted(frame, Number(key.slice(5))) : frame);
  const over = (
    <>
      {labels.map((label) => (
        <Labels key={label.key} frame={frameOf(label)} labels={[label]} />
      ))}
      {[...cash, ...items].map(({ key, x, y, tone }) => (
        <Mark key={key} frame={frame} x={x} y={y} tone={tone} radius={named ? 0.46 : 0.26} />
      ))}
      {marks.map(({ mark }) => mark).reverse()}
    </>
  );
  return { lines, over, upper, capital, surroundings, labels, marks: [...items, ...marks] };
}
