import { useMemo } from 'react';
import type { Units } from '../../core/estimators/estimator';
import { rankingAt } from '../../core/portfolio/path';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { adjusted } from '../parts/labelEdits';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import type { Point } from '../parts/placeLabels';
import { Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { arrange, coveredRadius, type ItemLabels } from './arrange';
import { carriedAlong, describeOptimum, labelsAt, optimaOn } from './atB';
import { ContourFamily, DominatedRegion } from './Curves';
import { LineKey, lineKinds } from './lineNames';
import type { PlottedList } from './lists';
import { Optimum } from './Optimum';
import { contourPath, layOutPlane } from './plane';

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
  /** Ranks are enough where lists beside the plot name the items. */
  itemLabels?: ItemLabels;
  /** While b is dragged, where it last rested. The labels are laid out for that, and only carried along. */
  restingB?: number;
}

/** Lists in the μ–σ plane: items, frontiers, optima, the contours that touch them, and what the leader dominates. */
export function RiskPlot(props: RiskPlotProps) {
  const { frame, lists, domain, b, units, lit, bare, itemLabels = 'titles', restingB = b } = props;
  const chart = useMemo(
    () => (bare ? bareChart(frame, domain, units) : layOutPlane(frame, domain, units)),
    [frame, domain, units, bare],
  );
  const stillB = frame.still ? b : undefined;
  const arrangement = useMemo(
    () => arrange(chart, lists, bare ? undefined : itemLabels, stillB),
    [chart, lists, bare, itemLabels, stillB],
  );
  const { curves, marks } = arrangement;
  const { box } = chart;
  const { optima, utilities, leader, spots } = optimaOn(chart, arrangement, lists, b);
  const rankings = lists.map(({ path }) => rankingAt(path, b));
  const ranks = new Map(
    marks.map(({ key, owner, position }) => [key, String(rankings[owner].indexOf(position) + 1)]),
  );
  const named = useMemo(
    () => labelsAt(chart, arrangement, lists, restingB, units),
    [chart, arrangement, lists, restingB, units],
  );

  const placed = named && (b === restingB ? named.labels : carriedAlong(chart, named.labels, lists, spots));
  const labels =
    placed?.map((label) => ({
      ...label,
      lead: ranks.get(label.key),
      twin: label.twin && { ...label.twin, lead: ranks.get(label.twin.key)! },
    })) ?? [];
  // A clip that changes in every frame is slow to paint, so during a drag the labels make do with their halos.
  const holes = b === restingB ? labels.flatMap(({ key, box: own }) => adjusted(frame, key, own) ?? []) : [];
  const together = (one: Point, other: Point, within: number) =>
    Math.hypot(one.x - other.x, one.y - other.y) < frame.size * within;
  const covered = (k: number) =>
    marks.some((other, j) => j > k && other.tone !== marks[k].tone && together(other, marks[k], 0.25));
  const room = box.right - textWidth(`↑ ${chart.axes.y.title}  `, frame.size);
  const notes = [`${units.estimator}, b = ${formatShort(b)}`, `b = ${formatShort(b)}`];
  const note = notes.find((text) => textWidth(text, frame.size * 0.92) < room);
  const summary = lists.map(({ name }, k) => `${name}: ${describeOptimum(optima[k], units)}`).join('. ');

  return (
    <Figure
      frame={frame}
      description={`Reward against risk. Optimal portfolios at b = ${formatShort(b)}. ${summary}.`}
    >
      {!bare && <Axes chart={chart} />}
      {!bare && note && (
        <Text
          frame={frame}
          tone="muted"
          scale={0.92}
          x={box.right}
          y={box.top - frame.size * 1.4}
          anchor="end"
        >
          {note}
        </Text>
      )}
      {named && <LineKey chart={chart} lines={named.lines} named={named.labels} />}
      <DominatedRegion chart={chart} by={optima[leader]} tone={lists[leader].tone} />
      <Clipped chart={chart} holes={holes}>
        {!bare && <ContourFamily chart={chart} b={b} />}
        {lists.map(({ name, tone }, k) => (
          <g key={name}>
            {!bare && (
              <Curve
                frame={frame}
                along={contourPath(chart, utilities[k], b)}
                tone={tone}
                {...lineKinds.contour.look}
              />
            )}
            <Curve frame={frame} along={curves[k].lower} tone={tone} {...lineKinds.lower.look} />
            <Curve frame={frame} along={curves[k].upper} tone={tone} {...lineKinds.upper.look} />
          </g>
        ))}
      </Clipped>
      <Labels frame={frame} labels={labels} />
      {lists.map(({ name, tone }, k) => (
        <g key={name} data-optimum={k}>
          <Optimum
            chart={chart}
            spot={spots[k]}
            tone={tone}
            under={spots.slice(k + 1).filter((spot) => together(spot, spots[k], 0.6)).length}
          />
        </g>
      ))}
      {marks.map(({ key, x, y, tone }, k) => (
        <g key={key} data-item={key}>
          {key === lit && <Mark frame={frame} x={x} y={y} tone={tone} radius={0.85} hollow />}

          <Mark frame={frame} x={x} y={y} tone={tone} radius={covered(k) ? coveredRadius : undefined} />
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
