import { sort } from 'd3';
import { useMemo } from 'react';
import { shortTitle } from '../../core/data/titles';
import { forecastOf } from '../../core/plan/forecast';
import { formatB, placesAt, popularStop } from '../../core/plan/mixes';
import { quadraticUtility } from '../../core/portfolio/moments';
import { optimumAt } from '../../core/portfolio/path';
import { contains, formatShort, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { Inside, Key, layOutKey, Plot, Rule } from '../parts/marks';
import { boxAround, evenlyAlong, placeLabels, type Label, type Point } from '../parts/placeLabels';
import { nameLabel } from './arrange';
import { itemMoments } from './lists';
import {
  frontierLooks,
  layOutMixes,
  stated,
  statedPath,
  toneOf,
  type FrontierName,
  type MixView,
} from './mixView';
import { Optimum, optimumRadius, spotOf } from './Optimum';
import { contourPath, frontierLine, pointOf } from './plane';

export type MixPart = 'origin' | 'items' | 'frontiers' | 'optimum';

export interface MixPlotProps {
  frame: Frame;
  /** Keep these two the same while b moves, and the labels are placed only once. */
  view: MixView;
  domain: Domain;
  b: number;
  /** The item to light. */
  lit?: number;
  /** False where a list beside the plot names the items, or there is no room. */
  titled?: boolean;
  /** Fades all but this part. */
  emphasis?: MixPart;
}

const frontierNames = Object.keys(frontierLooks) as FrontierName[];

/** Where each item is drawn. One below the plot sits at its foot. */
export function itemSpots(chart: Chart, view: MixView) {
  const { box, frame } = chart;
  const foot = box.bottom - frame.size * 0.6;
  return (view.frontiers ? itemMoments(view.frontiers.mixes) : [])
    .map((moments, k) => {
      const { x, y } = pointOf(chart, stated(view, moments));
      return { candidate: view.mix.candidates[k], x, y: Math.min(y, foot), below: y > foot };
    })
    .filter(({ x, y }) => contains(box, x, y));
}

function servedSpot(chart: Chart, { mix, calibration }: MixView, b: number): Point {
  const { expected, sd } = forecastOf(placesAt(mix, b), calibration);
  return pointOf(chart, { mean: expected, variance: sd ** 2 });
}

/** All that holds still while b moves. */
function arrange(chart: Chart, view: MixView, titled: boolean) {
  const { frame, box } = chart;
  const curves = frontierNames.map((name) =>
    view.frontiers ? frontierLine(chart, statedPath(view, view.frontiers[name])) : [],
  );
  const lines = curves.map((curve) => evenlyAlong(chart, curve));
  const [origin, items] = [pointOf(chart, { mean: 0, variance: 0 }), itemSpots(chart, view)];
  const away = (at: Point, others: Point[]) =>
    others.every(({ x, y }) => Math.hypot(x - at.x, y - at.y) > frame.size);

  const ofLines = frontierNames.flatMap((key, k): Label[] => {
    const { name: text, tone } = frontierLooks[key];
    // The frontier of mixes runs into the other two, which are named wherever they are.
    const others = [...(key === 'mixes' ? lines.slice(1).flat() : []), ...items, origin];
    const anchors = [0.5, 0.65, 0.35, 0.8, 0.2]
      .flatMap((share) => lines[k][Math.floor(share * lines[k].length)] ?? [])
      .filter((at) => away(at, others));
    const label = {
      key,
      text,
      tone,
      bold: true,
      clearance: key === 'mixes' ? optimumRadius : 0.3,
      leader: false,
    };
    return anchors.length ? [{ ...label, ...anchors[0], anchors }] : [];
  });
  const ofItems = sort(titled && items.length <= 16 ? items : [], ({ y }) => y).map(
    ({ candidate, x, y }): Label => ({
      key: `item ${candidate.item}`,
      text: shortTitle(view.titles[candidate.item]),
      tone: 'muted',
      firstWidth: 7,
      minor: true,
      x,
      y,
    }),
  );
  // Wherever b may take the served list.
  const served = view.mix.handovers.map(({ b }) => servedSpot(chart, view, b * 0.999));
  const ofOrigin = { ...nameLabel({ name: 'The popular list', tone: 'popular' }, origin), key: 'origin' };
  const labels = placeLabels(
    frame,
    [...(contains(box, origin.x, origin.y) ? [ofOrigin] : []), ...ofLines, ...ofItems],
    {
      bounds: box,
      obstacles: [origin, ...items, ...served].map((at) => boxAround(at, frame.size * 0.45)),
      barriers: lines.flat(),
      lines: evenlyAlong(chart, [origin, { ...origin, x: box.right }]),
    },
  );
  return { curves, items, origin, labels };
}

/** One user's three frontiers from the popular list outward, the contour that touches the best mix, and the list that is served. */
export function MixPlot({ frame, view, domain, b, lit, titled = true, emphasis }: MixPlotProps) {
  const chart = useMemo(() => layOutMixes(frame, domain), [frame, domain]);
  const { curves, items, origin, labels } = useMemo(
    () => arrange(chart, view, titled),
    [chart, view, titled],
  );
  const places = placesAt(view.mix, b);
  const { own, expected, sd } = forecastOf(places, view.calibration);
  const best =
    view.frontiers && b !== popularStop ? optimumAt(statedPath(view, view.frontiers.mixes), b) : undefined;
  const served = servedSpot(chart, view, b);
  const spot = best ? spotOf(chart, best, curves[0]) : origin;
  const faded = (...parts: MixPart[]) => (emphasis && !parts.includes(emphasis) ? 0.15 : undefined);
  const partOf = (key: string): MixPart =>
    key === 'origin' ? key : key.startsWith('item') ? 'items' : 'frontiers';
  // The key shares a line with the upper title.
  const [ofBest, ofServed] =
    frame.width > frame.size * 31 ? ['Best mix at', 'Served list'] : ['Best at', 'Served'];
  const key = layOutKey(
    [
      { name: b === popularStop ? 'Best mix' : `${ofBest} b = ${b}`, tone: 'accent', shape: 'circle' },
      { name: ofServed, tone: 'text', shape: 'diamond' },
    ],
    Infinity,
  );

  return (
    <Plot
      chart={chart}
      description={`Extra hits against risk, from the popular list outward. At b = ${formatB(b)} the served list has ${own} of ${places.length} items of its own, with μ ${formatShort(expected)} and σ ${formatShort(sd)}.`}
    >
      <Key entries={key} x="right" y="top" dy={-1.4} anchor="end" />
      <Inside>
        <Rule y={0} tone="faint" />
        {best && (
          <Curve
            frame={frame}
            along={contourPath(chart, quadraticUtility(best, b), b)}
            tone="accent"
            weight={1.1}
            dash="dashed"
            opacity={faded('optimum')}
          />
        )}
        {frontierNames.map((name, k) => (
          <g key={name} opacity={faded('frontiers', ...(name === 'mixes' ? (['optimum'] as const) : []))}>
            <Curve frame={frame} along={curves[k]} {...frontierLooks[name]} />
          </g>
        ))}
      </Inside>
      <Labels frame={frame} labels={labels.filter((label) => !faded(partOf(label.key)))} />
      {items.map(({ candidate, x, y, below }) => {
        const mark = { frame, x, y, tone: toneOf(candidate) };
        const placed = places.some(({ holder }) => holder === candidate);
        return (
          <g key={candidate.item} data-item={candidate.item} opacity={faded('items', 'frontiers')}>
            {candidate.item === lit && <Mark {...mark} radius={0.85} hollow />}
            <Mark {...mark} shape={below ? 'down' : undefined} hollow={!placed} />
          </g>
        );
      })}
      <g data-optimum={0} opacity={faded('optimum', ...(best ? [] : (['origin'] as const)))}>
        <Optimum chart={chart} spot={spot} tone="accent" shape="circle" />
      </g>
      <Inside slack={1}>
        <Mark frame={frame} {...origin} tone="popular" radius={0.45} />
        <g opacity={faded('optimum')}>
          <Mark frame={frame} {...served} tone="text" shape="diamond" radius={own ? 0.42 : 0.22} />
        </g>
      </Inside>
    </Plot>
  );
}
