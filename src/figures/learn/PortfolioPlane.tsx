import { useMemo } from 'react';
import type { DataTable } from '../../core/dataTable';
import type { Frontiers } from '../../core/market/frontiers';
import { quadraticUtility, risk, type Moments } from '../../core/portfolio/moments';
import { dominates } from '../../core/portfolio/switch';
import { Curve } from '../parts/Curve';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Inside, Plot } from '../parts/marks';
import { boxAround, placeLabels } from '../parts/placeLabels';
import { ContourFamily, DominatedRegion } from '../plane/Curves';
import { itemMoments } from '../plane/lists';
import { optimumRadius } from '../plane/Optimum';
import { contourPath } from '../plane/plane';
import { drawBackground, graphOf, type Background } from './planeBackground';
import { portfolioMarks } from './portfolioMarks';
import { factorOf, figuresOf, layOutPortfolios, shownPortfolios, unitOf, type Showing } from './showing';

interface PortfolioPlaneProps {
  frame: Frame;
  domain: Domain;
  showing: Showing;
  /** As they were when a drag began. The items that it leaves alone keep their labels' places. */
  before?: Frontiers;
}

/**
 * Items in the μ–σ plane, with any of what portfolio theory draws around them. What does not depend on b or on the
 * reader's mix is drawn first and kept, so that a drag moves no other label and redraws no other line.
 */
export function PortfolioPlane({ frame, domain, showing, before = showing.frontiers }: PortfolioPlaneProps) {
  const { frontiers, portfolios, layers, money, short, riskFree, b, pinned = b } = showing;
  const chart = useMemo(() => layOutPortfolios(frame, domain, money), [frame, domain, money]);
  const judge = layers.includes('dominance') ? portfolios.mix : undefined;
  const dominated = itemMoments(frontiers).flatMap((item, k) => (judge && dominates(judge, item) ? [k] : []));
  // As text, since its lists are new in every frame.
  const spelled = JSON.stringify({ layers, money, short, riskFree, dominated } satisfies Background);
  const atRest = useMemo(() => drawBackground(chart, before, JSON.parse(spelled)), [chart, before, spelled]);
  const background = useMemo(
    () =>
      frontiers === before ? atRest : drawBackground(chart, frontiers, JSON.parse(spelled), atRest.labels),
    [chart, frontiers, before, spelled, atRest],
  );

  const shown = shownPortfolios(showing);
  const best = (layers.includes('cash') && portfolios.cash) || portfolios.optimum;
  const contours = [
    { at: portfolios.pinned, aversion: pinned, tone: 'muted' as const },
    { at: best, aversion: b, tone: 'accent' as const },
  ].flatMap(({ at, ...own }) =>
    at && layers.includes('optimum') ? [{ ...own, utility: quadraticUtility(at, own.aversion) }] : [],
  );
  const moving = shown.filter(({ id }) => id !== 'sharpe' && id !== 'minimum');
  const marks = portfolioMarks(chart, moving, money, background);
  const { obstacles, lines } = background.surroundings;
  const labels = placeLabels(frame, marks, {
    bounds: chart.box,
    earlier: background.labels,
    marks: background.marks,
    obstacles: [...obstacles, ...marks.map((mark) => boxAround(mark, frame.size * optimumRadius))],
    lines: lines.concat(...contours.map((one) => graphOf(chart, (x) => one.utility + one.aversion * x ** 2))),
  });
  const summary = shown.map((one) => ` ${one.name}: ${figuresOf(one, money)}.`).join('');
  return (
    <Plot chart={chart} description={`Reward against risk of ${frontiers.mu.length} items.${summary}`}>
      <Inside>
        {judge && <DominatedRegion chart={chart} by={judge} tone="text" />}
        {contours.length > 0 && <ContourFamily chart={chart} b={b} />}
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
        {background.lines}
      </Inside>
      {background.over}
      <Labels frame={frame} labels={labels} />
      {marks.map(({ mark }) => mark).reverse()}
    </Plot>
  );
}

export function planeNumbers(showing: Showing): DataTable {
  const { frontiers, money } = showing;
  const found = shownPortfolios(showing);
  const figures = (one: Moments) => [one.mean, risk(one)].map((value) => factorOf(money) * value);
  const titles = ['Reward μ', 'Risk σ'].map((title) => `${title} (${unitOf(money)})`);
  return {
    columns: ['Name', ...titles, ...found.map(({ name }) => `Weight in: ${name}`)],
    rows: [
      ...itemMoments(frontiers).map((one, k) => [
        frontiers.names[k],
        ...figures(one),
        ...found.map(({ weights }) => weights[k]),
      ]),
      ...found.map((one) => [one.name, ...figures(one), ...found.map(() => '')]),
    ],
  };
}
