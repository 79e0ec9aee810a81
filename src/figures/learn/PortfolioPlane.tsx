import { range } from 'd3';
import { memo, useMemo } from 'react';
import { quadraticUtility, risk, type Moments } from '../../core/portfolio/moments';
import { sharpeRatio } from '../../core/portfolio/sharpe';
import { dominates } from '../../core/portfolio/switch';
import { Axes, Clipped } from '../parts/Axes';
import { contains, formatShort, layOut, type Chart } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Domain, Frame, Tone } from '../parts/look';
import { Mark, type Shape } from '../parts/Mark';
import { boxAround, placeLabels, type Label } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { fitText } from '../parts/textWidth';
import { ContourFamily, Curve, DominatedRegion } from '../plane/Curves';
import { itemMoments } from '../plane/lists';
import { Optimum, optimumRadius, spotOf } from '../plane/Optimum';
import { contourPath, frontierLine, pointOf } from '../plane/plane';
import { labelAlong } from './labelAlong';
import { branchesOf, landmarksOf, type Landmarks, type Showing } from './landmarks';
import { rankingStretches } from './rankingStretches';
import { inked, tinted } from './tint';

export const factorOf = (money: boolean): number => (money ? 100 : 1);
export const unitOf = (money: boolean): string => (money ? '% a year' : 'stars');

export const layOutPortfolios = (frame: Frame, domain: Domain, money: boolean): Chart =>
  layOut(
    frame,
    { domain: domain.x, title: `Risk σ (${unitOf(money)})`, factor: factorOf(money) },
    { domain: domain.y, title: `Reward μ (${unitOf(money)})`, factor: factorOf(money) },
  );

/** A landmark without a shape is an optimum, and gets a ring. */
const looks: Record<keyof Landmarks, { tone: Tone; shape?: Shape }> = {
  mix: { tone: 'text', shape: 'diamond' },
  optimum: { tone: 'accent' },
  pinned: { tone: 'muted' },
  sharpe: { tone: 'text', shape: 'square' },
  cash: { tone: 'accent', shape: 'triangle' },
  minimum: { tone: 'accent', shape: 'diamond' },
};

/** More items than this are left unnamed. */
const mostNames = 30;

interface PortfolioPlaneProps {
  frame: Frame;
  domain: Domain;
  showing: Showing;
}

/** Items in the μ–σ plane, with any of what portfolio theory draws around them. */
export function PortfolioPlane({ frame, domain, showing }: PortfolioPlaneProps) {
  const { frontiers, layers, money, short, b, pinned, riskFree } = showing;
  const { size } = frame;
  const chart = useMemo(() => layOutPortfolios(frame, domain, money), [frame, domain, money]);
  const found = landmarksOf(showing);
  const branches = branchesOf(showing);
  const drawn = layers.includes('frontier') ? branches : undefined;
  const upper = drawn ? frontierLine(chart, drawn.upper) : [];
  const lower = drawn?.lower ? frontierLine(chart, drawn.lower, -1) : [];
  const other = drawn && short && frontiers.long ? frontierLine(chart, frontiers.long.upper) : [];
  const stretches = branches && layers.includes('rankings') ? rankingStretches(chart, branches.upper) : [];
  const pair =
    layers.includes('cloud') && frontiers.mu.length === 2 && frontiers.long?.lower
      ? [frontierLine(chart, frontiers.long.upper), frontierLine(chart, frontiers.long.lower, -1)]
      : undefined;
  const { sharpe, mix } = found;
  const trace = (rewardAt: (sigma: number) => number) =>
    range(61)
      .map((step) => (step / 60) * chart.x.domain()[1])
      .map((sigma) => ({ x: chart.x(sigma), y: chart.y(rewardAt(sigma)) }));
  const capital = sharpe ? trace((sigma) => riskFree + sigma * sharpeRatio(sharpe, riskFree)) : [];
  const contours = [
    { at: found.pinned, aversion: pinned ?? b, tone: 'muted' as const },
    { at: found.optimum && (found.cash ?? found.optimum), aversion: b, tone: 'accent' as const },
  ].flatMap(({ at, ...contour }) =>
    at ? [{ ...contour, utility: quadraticUtility(at, contour.aversion) }] : [],
  );

  const judge = layers.includes('dominance') ? mix : undefined;
  const few = frontiers.mu.length <= mostNames;
  const items = itemMoments(frontiers)
    .map((moments, k): Label => {
      const beaten = judge && dominates(judge, moments);
      return {
        key: `item ${k}`,
        ...pointOf(chart, moments),
        text: fitText(frontiers.names[k], size * 10, size) + (beaten ? ' (dominated)' : ''),
        lead: stretches.length ? String(k + 1) : undefined,
        tone: beaten ? 'muted' : 'text',
        clearance: 0.7,
      };
    })
    .filter(({ x, y }) => contains(chart.box, x, y));
  const figures = (moments: Moments) =>
    `μ ${formatShort(factorOf(money) * moments.mean)}, σ ${formatShort(factorOf(money) * risk(moments))}`;
  const marks = Object.entries(found).map(([key, landmark]) => {
    const spot = spotOf(chart, landmark, key === 'cash' ? capital : key === 'mix' ? [] : upper);
    const text = spot.heading === undefined ? landmark.name : `${landmark.name}: ${figures(landmark)}`;
    const look = looks[key as keyof Landmarks];
    return { key, ...spot, ...look, text, bold: true, essential: true, clearance: optimumRadius };
  });

  const lineNames = [
    ...labelAlong(chart, capital, 0.93, 'Capital market line', 'text'),
    ...labelAlong(chart, capital.slice(0, 1), 0, 'Cash', 'text'),
    ...(stretches.length
      ? []
      : labelAlong(
          chart,
          upper,
          short ? 0.92 : 0.8,
          short ? 'With short positions' : 'Efficient frontier',
          'accent',
        )),
    ...labelAlong(chart, other, 0.75, 'Without', 'muted'),
  ];
  const rankings = stretches.map(({ ranking, points }) => {
    const text = ranking.slice(0, 4).map((item) => item + 1);
    const long =
      Math.abs(points[0].y - points[points.length - 1].y) > size * (ranking.length > 4 ? 1.5 : 0.3);
    return long
      ? labelAlong(chart, points, 0.5, text.join('-') + (ranking.length > 4 ? '…' : ''), 'accent')
      : [];
  });
  const placed = placeLabels(
    frame,
    [
      ...rankings.flatMap((labels, k) => labels.map((label) => ({ ...label, key: `rank ${k}`, bold: true }))),
      ...marks,
      ...(few ? items : []),
      ...lineNames,
    ],
    {
      bounds: chart.box,
      obstacles: [
        ...items.map((item) => boxAround(item, size * 0.5)),
        ...marks.map((mark) => boxAround(mark, size * optimumRadius)),
        ...upper.filter((_, k) => k % 2 === 0).map((point) => boxAround(point, size * 0.2)),
      ],
      lines: [
        ...upper,
        ...other,
        ...capital,
        ...(pair?.flat() ?? []),
        ...contours.flatMap(({ utility, aversion }) => trace((sigma) => utility + aversion * sigma ** 2)),
        ...(layers.includes('cloud') ? frontiers.cloud.slice(0, 150).map((dot) => pointOf(chart, dot)) : []),
      ],
    },
  );
  const summary = Object.values(found).map((landmark) => ` ${landmark.name}: ${figures(landmark)}.`);

  return (
    <Figure
      frame={frame}
      description={`Reward against risk of ${frontiers.mu.length} items.${summary.join('')}`}
    >
      <Axes chart={chart} />
      <Clipped chart={chart}>
        {judge && <DominatedRegion chart={chart} by={judge} tone="text" />}
        {pair?.map((line, k) => (
          <Curve key={k} frame={frame} along={line} tone="accent" />
        ))}
        {layers.includes('cloud') && !pair && <Cloud chart={chart} cloud={frontiers.cloud} />}
        {found.optimum && <ContourFamily chart={chart} b={b} />}
        {contours.map(({ utility, aversion, tone }) => (
          <Curve
            key={tone}
            frame={frame}
            along={contourPath(chart, utility, aversion)}
            tone={tone}
            weight={1.3}
            dash="long"
          />
        ))}
        <Curve frame={frame} along={lower} tone="accent" weight={1.3} dash="dashed" opacity={0.5} />
        <Curve frame={frame} along={other} tone="faint" weight={8} opacity={0.6} />
        {!stretches.length && <Curve frame={frame} along={upper} tone="accent" weight={3} />}
        {stretches.map(({ points }, k) => (
          <Curve key={k} frame={tinted(frame, k)} along={points} tone="accent" weight={5} />
        ))}
        <Curve frame={frame} along={capital} tone="text" weight={1.6} />
      </Clipped>
      {placed.map((label) => (
        <Labels
          key={label.key}
          frame={label.key.startsWith('rank ') ? tinted(frame, Number(label.key.slice(5))) : frame}
          labels={[label]}
        />
      ))}
      {sharpe && contains(chart.box, capital[0].x, capital[0].y) && (
        <Mark frame={frame} {...capital[0]} tone="text" radius={0.42} />
      )}
      {items.map(({ key, x, y, tone }) => (
        <Mark key={key} frame={frame} x={x} y={y} tone={few ? tone : 'muted'} radius={few ? 0.46 : 0.26} />
      ))}
      {marks
        .toReversed()
        .map(({ key, tone, shape, ...spot }) =>
          shape && spot.heading === undefined ? (
            <Mark
              key={key}
              frame={frame}
              x={spot.x}
              y={spot.y}
              tone={tone}
              shape={shape}
              radius={0.48}
              hollow
            />
          ) : (
            <Optimum
              key={key}
              chart={{ ...chart, frame: inked(frame, frame.palette[tone]) }}
              spot={spot}
              tone="text"
            />
          ),
        )}
    </Figure>
  );
}

/** One path of small squares, which paint far faster than round dots. It is redrawn only when the items change. */
const Cloud = memo(function Cloud({ chart, cloud }: { chart: Chart; cloud: Moments[] }) {
  const side = round(chart.frame.size / 5.5);
  const dots = cloud.map((moments) => {
    const { x, y } = pointOf(chart, moments);
    return `M${Math.round(x - side / 2)} ${Math.round(y - side / 2)}h${side}v${side}h-${side}`;
  });
  return (
    <path
      d={dots.join('')}
      fill={chart.frame.palette.faint}
      fillOpacity={0.75}
      shapeRendering="optimizeSpeed"
    />
  );
});
