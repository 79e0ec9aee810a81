import { maxIndex } from 'd3';
import { useMemo } from 'react';
import type { Units } from '../../core/estimators/estimator';
import { quadraticUtility } from '../../core/portfolio/moments';
import { optimumAt, rankingAt } from '../../core/portfolio/path';
import { Clipped } from '../parts/Axes';
import { formatShort, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { adjusted } from '../parts/labelEdits';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { Note, Plot } from '../parts/marks';
import type { Point } from '../parts/placeLabels';
import { textWidth } from '../parts/textWidth';
import { arrange, coveredRadius, nameLabel, regionLabel, type ItemLabels } from './arrange';
import { ContourFamily, DominatedRegion, LineKey, lineKinds } from './Curves';
import type { PlottedList } from './lists';
import { Optimum, spotOf } from './Optimum';
import { contourPath, layOutPlane, pointOf } from './plane';
import { describeMoments } from './plotted';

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
}

/** Lists in the μ–σ plane: items, frontiers, optima, the contours that touch them, and what the leader dominates. */
export function RiskPlot(props: RiskPlotProps) {
  const { frame, lists, domain, b, units, lit, bare, itemLabels = bare ? 'none' : 'titles' } = props;
  const chart = useMemo(
    () => (bare ? bareChart : layOutPlane)(frame, domain, units),
    [frame, domain, units, bare],
  );
  const stillB = frame.still ? b : undefined;
  const { curves, marks, items, place } = useMemo(
    () => arrange(chart, lists, itemLabels, stillB),
    [chart, lists, itemLabels, stillB],
  );

  const optima = lists.map(({ path }) => optimumAt(path, b));
  const utilities = optima.map((optimum) => quadraticUtility(optimum, b));
  const leader = maxIndex(utilities);
  const spots = optima.map((optimum, k) => spotOf(chart, optimum, curves[k].upper));
  const said = lists.map(({ name }, k) => `${name}: ${describeMoments(optima[k], units)}`);

  const rankings = lists.map(({ path }) => rankingAt(path, b));
  const ranks = new Map(
    marks.map(({ key, owner, position }) => [key, `${rankings[owner].indexOf(position) + 1}`]),
  );
  const ranked = items.map((label) => ({
    ...label,
    others: [...label.others, ...spots],
    lead: ranks.get(label.key),
    twin: label.twin && { ...label.twin, lead: ranks.get(label.twin.key)! },
  }));
  // The name of an optimum that is out of view says where it is.
  const names = lists.map((list, k) => ({
    ...nameLabel(list, spots[k]),
    ...(spots[k].heading !== undefined && { text: said[k], brief: list.name }),
  }));
  const region = regionLabel(chart, pointOf(chart, optima[leader]), lists[leader]);
  const labels = bare ? [] : [...ranked, ...place([...names, ...region], spots, items)];
  // A clip that changes in every frame is slow to paint, so the labels that move make do with their halos.
  const holes = (frame.still || frame.standalone ? labels : items).flatMap(
    ({ key, box }) => adjusted(frame, key, box) ?? [],
  );

  const together = (one: Point, other: Point, within: number) =>
    Math.hypot(one.x - other.x, one.y - other.y) < frame.size * within;
  const covered = (k: number) =>
    marks.some((other, j) => j > k && other.tone !== marks[k].tone && together(other, marks[k], 0.25));
  const room = chart.box.right - textWidth(`↑ ${chart.axes.y.title}  `, frame.size);
  const notes = [`${units.estimator}, b = ${formatShort(b)}`, `b = ${formatShort(b)}`];
  const description = `Reward against risk. Optimal portfolios at b = ${formatShort(b)}. ${said.join('. ')}.`;

  return (
    <Plot chart={chart} axes={!bare} description={description}>
      <DominatedRegion chart={chart} by={optima[leader]} tone={lists[leader].tone} />
      <Clipped chart={chart} holes={holes}>
        {!bare && <ContourFamily chart={chart} b={b} />}
        {lists.map(({ name, tone }, k) => (
          <g key={name}>
            <Curve
              frame={frame}
              along={bare ? '' : contourPath(chart, utilities[k], b)}
              tone={tone}
              {...lineKinds.contour}
            />
            <Curve frame={frame} along={curves[k].lower} tone={tone} {...lineKinds.lower} />
            <Curve frame={frame} along={curves[k].upper} tone={tone} {...lineKinds.upper} />
          </g>
        ))}
      </Clipped>
      {!bare && (
        <>
          <Note x="right" y="top" dy={-1.4} anchor="end" tone="muted">
            {notes.find((text) => textWidth(text, frame.size * 0.92) < room) ?? ''}
          </Note>
          <LineKey chart={chart} />
          <Labels frame={frame} labels={labels} />
        </>
      )}
      {lists.map(({ name, tone }, k) => {
        const under = spots.slice(k + 1).filter((spot) => together(spot, spots[k], 0.6)).length;
        return (
          <g key={name} data-optimum={k}>
            <Optimum chart={chart} spot={spots[k]} tone={tone} under={under} />
          </g>
        );
      })}
      {marks.map(({ key, x, y, tone }, k) => (
        <g key={key} data-item={key}>
          {key === lit && <Mark frame={frame} x={x} y={y} tone={tone} radius={0.85} hollow />}
          <Mark frame={frame} x={x} y={y} tone={tone} radius={covered(k) ? coveredRadius : undefined} />
        </g>
      ))}
    </Plot>
  );
}

function bareChart(frame: Frame, domain: Domain, units: Units): Chart {
  const { x, y, ...chart } = layOutPlane(frame, domain, units);
  const box = { left: 0, top: 0, right: frame.width, bottom: frame.height };
  return { ...chart, box, x: x.range([0, frame.width]), y: y.range([frame.height, 0]) };
}
