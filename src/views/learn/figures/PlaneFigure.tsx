import { least } from 'd3';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { branchesOf } from '../../../core/market/frontiers';
import type { PortfolioId } from '../../../core/market/portfolios';
import { momentsOf, risk, type Moments } from '../../../core/portfolio/moments';
import { planeNumbers, PortfolioPlane } from '../../../figures/learn/PortfolioPlane';
import { figuresOf, layOutPortfolios, shownPortfolios, type Showing } from '../../../figures/learn/showing';
import { contains, padded, type Chart } from '../../../figures/parts/chart';
import type { Domain, Frame } from '../../../figures/parts/look';
import { nearestOn, type Point } from '../../../figures/parts/placeLabels';
import { itemMoments } from '../../../figures/plane/lists';
import { pointOf } from '../../../figures/plane/plane';
import { useSession } from '../../../state/session';
import { bNearest, distanceTo } from '../../shared/figure/dragOptimum';
import { PageFigure } from '../../shared/figure/PageFigure';
import { PlaneSurface, ZoomButtons, type Handle } from '../../shared/figure/PlaneSurface';
import { Tooltip } from '../../shared/figure/Tooltip';
import { useZoom } from '../../shared/figure/useZoom';
import css from '../learn.module.css';
import { bRange, clamp, itemLimits, limits, tidy, withItem, type StageProps } from '../scene';

/** Axes from no risk on, that hold the items and, for money, the risk-free rate. */
function fit({ frontiers, money, riskFree }: Showing, also: Moments[] = []): Domain {
  const points = [...itemMoments(frontiers), ...also];
  return {
    x: [0, 1.32 * Math.max(...points.map(risk)) || 1],
    y: padded([...points.map(({ mean }) => mean), ...(money ? [riskFree] : [])], 0.17),
  };
}

const holds = ({ x, y }: Domain, { frontiers: { mu, sigma } }: Showing) =>
  mu.every((mean, k) => mean >= y[0] && mean <= y[1] && sigma[k] <= x[1]);

/** Passes weight between items, in ever smaller amounts, for as long as that brings the mix nearer to a point. */
function weightsToward(chart: Chart, { frontiers, weights, short }: Showing, to: Point): number[] {
  const off = (mix: number[]) => distanceTo(chart, momentsOf(frontiers, mix), to);
  let best = weights;
  for (const amount of [0.2, 0.05, 0.01].flatMap((size) => [size, size, size, size])) {
    const from = best;
    const moves = from.flatMap((giver, i) => {
      const passed = Math.min(amount, giver + Number(short));
      return from.map((taker, j) => (i === j ? from : from.with(i, giver - passed).with(j, taker + passed)));
    });
    best = least(moves, off)!;
  }
  return best.map((weight) => tidy(weight));
}

const arrows: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface PlaneFigureProps extends StageProps {
  /** The items that the reader may move. */
  movable?: number[];
  heading?: ReactNode;
  caption?: string;
}

/** The μ–σ plane, with its items, the hand-made mix and the optimum draggable. */
export function PlaneFigure({ edit, movable = [], heading, caption, ...showing }: PlaneFigureProps) {
  const { frontiers, money, b } = showing;
  const shown = shownPortfolios(showing);
  const held = useSession((session) => session.held);
  const [home, setHome] = useState(() => fit(showing));
  const [pointed, setPointed] = useState<string>();
  // The axes hold still under a drag, and follow only an item that would otherwise be lost.
  if (!held && !holds(home, showing)) setHome(fit(showing));
  const [before, setBefore] = useState(frontiers);
  if (!held && before !== frontiers) setBefore(frontiers);
  const [domain, onDomain] = useZoom(home);

  const grain = money ? 3 : 2;
  function place(k: number, x: number, y: number) {
    const [sigma, mu] = [clamp(tidy(x, grain), limits.sigma), clamp(tidy(y, grain), limits.mu)];
    edit(withItem(showing, k, { mu, sigma }));
  }
  function nudge(k: number, event: KeyboardEvent) {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [right, up] = arrow.map((way) => (5 * way) / 10 ** grain);
    place(k, frontiers.sigma[k] + right, frontiers.mu[k] + up);
  }
  const figures = (k: number) =>
    figuresOf({ mean: frontiers.mu[k], variance: frontiers.sigma[k] ** 2 }, money);
  const draw = (frame: Frame) => (
    <PortfolioPlane frame={frame} domain={domain} showing={showing} before={before} />
  );

  function live(frame: Frame) {
    const chart = layOutPortfolios(frame, domain, money);
    const items = itemMoments(frontiers).map((moments, k): Handle => {
      function onDrag(to: Point) {
        const { x, y } = nearestOn(chart.box, to);
        place(k, chart.x.invert(x + 0.01), chart.y.invert(y));
      }
      return {
        key: `item ${k}`,
        ...pointOf(chart, moments),
        onDrag: movable.includes(k) ? onDrag : undefined,
      };
    });
    const drags: Partial<Record<PortfolioId, Handle['onDrag']>> = {
      optimum: (to) =>
        edit({ b: bNearest(chart, branchesOf(showing)!.upper, to, { b, span: bRange, steps: 600 }) }),
    };
    // Among more items, a point does not say which mix is meant.
    if (items.length <= itemLimits[1])
      drags.mix = (to) => edit({ weights: weightsToward(chart, showing, to), typed: undefined });
    const dragged = shown.filter(({ id }) => drags[id]);
    const handles = [
      ...dragged.map((one) => ({ key: one.id, ...pointOf(chart, one), onDrag: drags[one.id] })),
      ...items,
    ];
    const lit = items.findIndex(({ key }) => key === pointed);
    return (
      <PlaneSurface chart={chart} domain={domain} onDomain={onDomain} handles={handles} onPoint={setPointed}>
        {draw(frame)}
        {movable.map((k) => (
          <button
            key={k}
            type="button"
            className={css.grip}
            data-beyond={!contains(chart.box, items[k].x, items[k].y) || undefined}
            style={{ left: clamp(items[k].x, [0, frame.width]), top: clamp(items[k].y, [0, frame.height]) }}
            aria-label={`Move ${frontiers.names[k]} with the arrow keys: ${figures(k)}`}
            onKeyDown={(event) => nudge(k, event)}
          />
        ))}
        {lit >= 0 && !held && (
          <Tooltip frame={frame} at={items[lit]}>
            <b>{frontiers.names[lit]}</b> <span className="aside">{figures(lit)}</span>
          </Tooltip>
        )}
      </PlaneSurface>
    );
  }

  return (
    <PageFigure
      id="plane"
      title="Reward and risk"
      heading={heading}
      caption={caption}
      draw={draw}
      live={live}
      data={() => planeNumbers(showing)}
      tools={<ZoomButtons domain={domain} onDomain={onDomain} onFit={() => onDomain(fit(showing, shown))} />}
    />
  );
}
