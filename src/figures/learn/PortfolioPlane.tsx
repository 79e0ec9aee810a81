import { memo, useCallback, useMemo } from 'react';
import type { Frontiers } from '../../core/market/frontiers';
import { quadraticUtility } from '../../core/portfolio/moments';
import { dominates } from '../../core/portfolio/switch';
import { Axes, Clipped } from '../parts/Axes';
import { contains, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { boxAround, placeLabels, type PlacedLabel } from '../parts/placeLabels';
import { round } from '../parts/Text';
import { ContourFamily, DominatedRegion } from '../plane/Curves';
import { itemMoments } from '../plane/lists';
import { Optimum, optimumRadius } from '../plane/Optimum';
import { contourPath } from '../plane/plane';
import { graphOf } from './labelAlong';
import { namedPortfolios, type Layer, type Showing } from './namedPortfolios';
import {
  figuresOf,
  layOutBackground,
  layOutPortfolios,
  marksOf,
  type BackgroundLayout,
  type PortfolioMark,
} from './planeLayout';
import { inked, tinted } from '../parts/tint';

interface PortfolioPlaneProps {
  frame: Frame;
  domain: Domain;
  showing: Showing;
  /** As they were when a drag began. The items that it leaves alone keep their labels' places. */
  before?: Frontiers;
}

/** The layers and the dominated items come as text, as their lists are new in every frame. */
function useBackground(
  chart: Chart,
  { frontiers, money, short, riskFree }: Showing,
  before: Frontiers,
  lists: string,
) {
  const layOut = useCallback(
    (own: Frontiers, earlier?: PlacedLabel[]) => {
      const [layers, dominated] = JSON.parse(lists) as [Layer[], number[]];
      return layOutBackground(chart, { frontiers: own, layers, money, short, riskFree }, dominated, earlier);
    },
    [chart, money, short, riskFree, lists],
  );
  const atRest = useMemo(() => layOut(before), [layOut, before]);
  return useMemo(
    () => (frontiers === before ? atRest : layOut(frontiers, atRest.labels)),
    [layOut, frontiers, before, atRest],
  );
}

/**
 * Items in the μ–σ plane, with any of what portfolio theory draws around them. What does not depend on b or on the
 * reader's mix is laid out first and kept, so that a drag moves no other label and redraws no other line.
 */
export function PortfolioPlane({ frame, domain, showing, before = showing.frontiers }: PortfolioPlaneProps) {
  const { frontiers, layers, money, b, pinned } = showing;
  const chart = useMemo(() => layOutPortfolios(frame, domain, money), [frame, domain, money]);
  const found = namedPortfolios(showing);
  const { sharpe: _sharpe, minimum: _minimum, ...moving } = found;
  const judge = layers.includes('dominance') ? found.mix : undefined;
  const dominated = judge
    ? itemMoments(frontiers).flatMap((item, k) => (dominates(judge, item) ? [k] : []))
    : [];
  const background = useBackground(chart, showing, before, JSON.stringify([layers, dominated]));

  const contours = [
    { at: found.pinned, aversion: pinned ?? b, tone: 'muted' as const },
    { at: found.optimum && (found.cash ?? found.optimum), aversion: b, tone: 'accent' as const },
  ].flatMap(({ at, ...contour }) =>
    at ? [{ ...contour, utility: quadraticUtility(at, contour.aversion) }] : [],
  );
  const marks = marksOf(chart, moving, money, background);
  const { obstacles, lines } = background.surroundings;
  const labels = placeLabels(frame, marks, {
    bounds: chart.box,
    earlier: background.labels,
    marks: [...background.items, ...background.marks],
    obstacles: [...obstacles, ...marks.map((mark) => boxAround(mark, frame.size * optimumRadius))],
    lines: [
      ...lines,
      ...contours.flatMap(({ utility, aversion }) =>
        graphOf(chart, (sigma) => utility + aversion * sigma ** 2),
      ),
    ],
  });
  const summary = Object.values(found).map((one) => ` ${one.name}: ${figuresOf(one, money)}.`);

  return (
    <Figure
      frame={frame}
      description={`Reward against risk of ${frontiers.mu.length} items.${summary.join('')}`}
    >
      <Axes chart={chart} />
      <Clipped chart={chart}>
        {judge && <DominatedRegion chart={chart} by={judge} tone="text" />}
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
        <BackgroundLines chart={chart} layout={background} />
      </Clipped>
      <BackgroundMarks chart={chart} layout={background} />
      <Labels frame={frame} labels={labels} />
      <PortfolioMarks chart={chart} marks={marks} />
    </Figure>
  );
}

interface BackgroundProps {
  chart: Chart;
  layout: BackgroundLayout;
}

const BackgroundLines = memo(function BackgroundLines({ chart: { frame }, layout }: BackgroundProps) {
  const { pair, cloud, lower, other, upper, stretches, capital } = layout;
  // One path of small squares, which paint far faster than round dots.
  const side = round(frame.size / 5.5);
  const dots = cloud.map(
    ({ x, y }) => `M${Math.round(x - side / 2)} ${Math.round(y - side / 2)}h${side}v${side}h-${side}`,
  );
  return (
    <>
      {pair?.map((line, k) => (
        <Curve key={k} frame={frame} along={line} tone="accent" />
      ))}
      {dots.length > 0 && (
        <path
          d={dots.join('')}
          fill={frame.palette.faint}
          fillOpacity={0.75}
          shapeRendering="optimizeSpeed"
        />
      )}
      <Curve frame={frame} along={lower} tone="accent" weight={1.3} dash="dashed" opacity={0.5} />
      <Curve frame={frame} along={other} tone="faint" weight={8} opacity={0.6} />
      {!stretches.length && <Curve frame={frame} along={upper} tone="accent" weight={3} />}
      {stretches.map(({ points }, k) => (
        <Curve key={k} frame={tinted(frame, k)} along={points} tone="accent" weight={5} />
      ))}
      <Curve frame={frame} along={capital} tone="text" weight={1.6} />
    </>
  );
});

const BackgroundMarks = memo(function BackgroundMarks({ chart, layout }: BackgroundProps) {
  const { frame } = chart;
  const { labels, items, named, marks, cash } = layout;
  return (
    <>
      {labels.map((label) => (
        <Labels
          key={label.key}
          frame={label.key.startsWith('rank ') ? tinted(frame, Number(label.key.slice(5))) : frame}
          labels={[label]}
        />
      ))}
      {cash && contains(chart.box, cash.x, cash.y) && (
        <Mark frame={frame} {...cash} tone="text" radius={0.42} />
      )}
      {items.map(({ key, x, y, tone }) => (
        <Mark key={key} frame={frame} x={x} y={y} tone={tone} radius={named ? 0.46 : 0.26} />
      ))}
      <PortfolioMarks chart={chart} marks={marks} />
    </>
  );
});

function PortfolioMarks({ chart, marks }: { chart: Chart; marks: PortfolioMark[] }) {
  const { frame } = chart;
  return marks
    .toReversed()
    .map(({ key, tone, shape, ...spot }) =>
      shape && spot.heading === undefined ? (
        <Mark key={key} frame={frame} x={spot.x} y={spot.y} tone={tone} shape={shape} radius={0.48} hollow />
      ) : (
        <Optimum
          key={key}
          chart={{ ...chart, frame: inked(frame, frame.palette[tone]) }}
          spot={spot}
          tone="text"
        />
      ),
    );
}
