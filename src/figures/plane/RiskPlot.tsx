import { useMemo } from 'react';
import type { Units } from '../../core/estimators/estimator';
import { quadraticUtility, risk, type Moments } from '../../core/portfolio/moments';
import { optimumAt, rankingAt } from '../../core/portfolio/path';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, type Chart } from '../parts/chart';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { boxAround, placeLabels, type Label } from '../parts/placeLabels';
import { Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { arrange, nameLabel } from './arrange';
import { ContourFamily, Curve, DominatedRegion } from './Curves';
import type { PlottedList } from './lists';
import { Optimum, optimumRadius, spotOf } from './Optimum';
import { contourPath, layOutPlane, pointOf } from './plane';

export { fitDomain, itemMoments, type PlottedList } from './lists';

export interface RiskPlotProps {
  frame: Frame;
  /** Keep this array and `domain` the same while b moves, and the labels are placed only once. */
  lists: PlottedList[];
  domain: Domain;
  b: number;
  units: Units;
  /** The key of the item to light. */
  lit?: string;
  /** A thumbnail: no axes, labels or further contours. */
  bare?: boolean;
  /** Numbers the items without naming them, where lists beside the plot do that. */
  ranksOnly?: boolean;
}

/** Lists in the μ–σ plane: items, frontiers, optima, the contours that touch them, and what the leader dominates. */
export function RiskPlot({ frame, lists, domain, b, units, lit, bare, ranksOnly }: RiskPlotProps) {
  const chart = useMemo(
    () => (bare ? bareChart(frame, domain, units) : layOutPlane(frame, domain, units)),
    [frame, domain, units, bare],
  );
  const stillB = frame.still ? b : undefined;
  const { curves, marks, placed, lines, obstacles } = useMemo(
    () => arrange(chart, lists, bare ? 'none' : ranksOnly ? 'ranks' : 'titles', stillB),
    [chart, lists, bare, ranksOnly, stillB],
  );
  const { box } = chart;
  const optima = lists.map(({ path }) => optimumAt(path, b));
  const utilities = optima.map((optimum) => quadraticUtility(optimum, b));
  const leader = utilities.indexOf(Math.max(...utilities.slice(0, 2)));
  const spots = optima.map((optimum, k) => spotOf(chart, optimum, curves[k].upper));
  const rankings = lists.map(({ path }) => rankingAt(path, b));
  const ranks = new Map(
    marks.map(({ key, owner, position }) => [key, String(rankings[owner].indexOf(position) + 1)]),
  );
  const figures = (moments: Moments) =>
    `μ ${formatShort(units.offset + units.factor * moments.mean)}, σ ${formatShort(units.factor * risk(moments))}`;

  const names = lists.map((list, k): Label => {
    const label = nameLabel(list, spots[k]);
    return spots[k].heading === undefined
      ? label
      : { ...label, text: `${list.name}: ${figures(optima[k])}`, brief: list.name };
  });
  const corner = { key: 'dominated', x: box.right, y: box.bottom, tone: 'muted' as const, clearance: 0.3 };
  const apex = pointOf(chart, optima[leader]);
  const roomy = apex.x < box.right - frame.size * 14 && apex.y < box.bottom - frame.size * 3;
  const moving = placeLabels(
    frame,
    bare
      ? []
      : [
          ...names,
          ...(roomy ? [{ ...corner, text: `dominated by ${lists[leader].name.toLowerCase()}` }] : []),
        ],
    {
      bounds: box,
      obstacles: [...obstacles, ...spots.map((spot) => boxAround(spot, frame.size * optimumRadius))],
      lines,
    },
    // Away from its corner it would seem to name something else.
  ).filter(({ key, box: own }) => key !== corner.key || box.bottom - own.bottom < frame.size);
  const note = `${units.estimator}, b = ${formatShort(b)}`;
  const noteFits = textWidth(`↑ ${chart.axes.y.title}  ${note}`, frame.size) < box.right;
  const summary = lists.map(({ name }, k) => `${name}: ${figures(optima[k])}`).join('. ');

  return (
    <Figure
      frame={frame}
      description={`Reward against risk. Optimal portfolios at b = ${formatShort(b)}. ${summary}.`}
    >
      {!bare && <Axes chart={chart} />}
      {!bare && (
        <Text
          frame={frame}
          tone="muted"
          scale={0.92}
          {...(noteFits
            ? { x: box.right, y: box.top - frame.size * 1.4, anchor: 'end' }
            : { x: 1, y: box.bottom + frame.size * 2.45 })}
        >
          {fitText(note, box.right - frame.size * 5, frame.size * 0.92)}
        </Text>
      )}
      <Clipped chart={chart}>
        <DominatedRegion chart={chart} by={optima[leader]} tone={lists[leader].tone} />
        {!bare && <ContourFamily chart={chart} b={b} />}
        {lists.map(({ name, tone }, k) => (
          <g key={name}>
            {!bare && (
              <Curve
                frame={frame}
                along={contourPath(chart, utilities[k], b)}
                tone={tone}
                weight={1}
                opacity={0.75}
              />
            )}
            <Curve
              frame={frame}
              along={curves[k].lower}
              tone={tone}
              weight={1.3}
              dash="dashed"
              opacity={0.55}
            />
            <Curve frame={frame} along={curves[k].upper} tone={tone} weight={2.6} />
          </g>
        ))}
      </Clipped>
      <Labels
        frame={frame}
        labels={[...placed.map((label) => ({ ...label, lead: ranks.get(label.key) })), ...moving]}
      />
      {lists.map(({ name, tone }, k) => (
        <g key={name} data-optimum={k}>
          <Optimum chart={chart} spot={spots[k]} tone={tone} />
        </g>
      ))}
      {marks.map(({ key, x, y, tone, owner }) => (
        <g key={key} data-item={key}>
          {key === lit && <Mark frame={frame} x={x} y={y} tone={tone} radius={0.85} hollow />}
          {tone !== lists[owner].tone && (
            <Mark frame={frame} x={x} y={y} tone={lists[owner].tone} radius={0.62} hollow />
          )}
          <Mark frame={frame} x={x} y={y} tone={tone} />
        </g>
      ))}
    </Figure>
  );
}

function bareChart(frame: Frame, domain: Domain, units: Units): Chart {
  const { x, y, ...chart } = layOutPlane(frame, domain, units);
  const box = { left: 0, top: 0, right: frame.width, bottom: frame.height };
  return { ...chart, box, x: x.range([0, frame.width]), y: y.range([frame.height, 0]) };
}
