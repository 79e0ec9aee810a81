import { least } from 'd3';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { DataTable } from '../../../core/dataTable';
import { branchesOf } from '../../../core/market/frontiers';
import { momentsOf, risk, type Moments } from '../../../core/portfolio/moments';
import { namedPortfolios, type Showing } from '../../../figures/learn/namedPortfolios';
import { factorOf, layOutPortfolios, unitOf } from '../../../figures/learn/planeLayout';
import { PortfolioPlane } from '../../../figures/learn/PortfolioPlane';
import { contains, formatShort, padded, type Chart } from '../../../figures/parts/chart';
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
import { bRange, clamp, itemLimits, limits, tidy, type Edit, type Item } from '../scene';
import css from '../learn.module.css';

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

function planeNumbers(showing: Showing): DataTable {
  const { frontiers, money } = showing;
  const found = Object.values(namedPortfolios(showing));
  const shown = (value: number) => factorOf(money) * value;
  return {
    columns: [
      'Name',
      `Reward μ (${unitOf(money)})`,
      `Risk σ (${unitOf(money)})`,
      ...found.map(({ name }) => `Weight in: ${name}`),
    ],
    rows: [
      ...frontiers.names.map((name, k) => [
        name,
        shown(frontiers.mu[k]),
        shown(frontiers.sigma[k]),
        ...found.map(({ weights }) => weights[k]),
      ]),
      ...found.map((one) => [one.name, shown(one.mean), shown(risk(one)), ...found.map(() => '')]),
    ],
  };
}

const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

interface PlaneFigureProps {
  showing: Showing;
  edit: Edit;
  /** Lets the reader move the items. */
  onItem?: (k: number, change: Partial<Item>) => void;
  /** Which of them; by default all. */
  movable?: number[];
  heading?: ReactNode;
  caption?: string;
}

/** The μ–σ plane, with its items, the hand-made mix and the optimum draggable. */
export function PlaneFigure({ showing, edit, onItem, movable, heading, caption }: PlaneFigureProps) {
  const { frontiers, money, b } = showing;
  const held = useSession((session) => session.held);
  const [home, setHome] = useState(() => fit(showing));
  const [pointed, setPointed] = useState<string>();
  // The axes hold still under a drag, and follow only an item that would otherwise be lost.
  if (!held && !holds(home, showing)) setHome(fit(showing));
  const [before, setBefore] = useState(frontiers);
  if (!held && before !== frontiers) setBefore(frontiers);
  const [domain, onDomain] = useZoom(home);
  const canMove = (k: number) => onItem && (movable?.includes(k) ?? true);

  const grain = money ? 3 : 2;
  const place = (k: number, sigma: number, mu: number) =>
    onItem?.(k, { mu: clamp(tidy(mu, grain), limits.mu), sigma: clamp(tidy(sigma, grain), limits.sigma) });
  function nudge(k: number, event: KeyboardEvent) {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = 5 / 10 ** grain;
    place(k, frontiers.sigma[k] + arrow.x * step, frontiers.mu[k] + arrow.y * step);
  }
  const figures = (k: number) =>
    `μ ${formatShort(factorOf(money) * frontiers.mu[k])}, σ ${formatShort(factorOf(money) * frontiers.sigma[k])}`;
  const draw = (frame: Frame) => (
    <PortfolioPlane frame={frame} domain={domain} showing={showing} before={before} />
  );

  function live(frame: Frame) {
    const chart = layOutPortfolios(frame, domain, money);
    const items = itemMoments(frontiers).map((moments, k) => ({
      key: `item ${k}`,
      ...pointOf(chart, moments),
      onDrag: canMove(k)
        ? (to: Point) => {
            const { x, y } = nearestOn(chart.box, to);
            place(k, chart.x.invert(x + 0.01), chart.y.invert(y));
          }
        : undefined,
    }));
    const { mix, optimum } = namedPortfolios(showing);
    const path = branchesOf(showing)?.upper;
    const handles: Handle[] = [...items];
    // Among more items, a point does not say which mix is meant.
    if (mix && items.length <= itemLimits[1]) {
      const onDrag = (to: Point) => edit({ weights: weightsToward(chart, showing, to), typed: undefined });
      handles.unshift({ key: 'mix', ...pointOf(chart, mix), onDrag });
    }
    if (optimum && path) {
      const onDrag = (to: Point) => edit({ b: bNearest(chart, path, to, { b, span: bRange, steps: 600 }) });
      handles.unshift({ key: 'optimum', ...pointOf(chart, optimum), onDrag });
    }
    const lit = items.findIndex(({ key }) => key === pointed);
    return (
      <PlaneSurface chart={chart} domain={domain} onDomain={onDomain} handles={handles} onPoint={setPointed}>
        {draw(frame)}
        {items.map(
          ({ key, x, y }, k) =>
            canMove(k) && (
              <button
                key={key}
                type="button"
                className={css.grip}
                data-beyond={!contains(chart.box, x, y) || undefined}
                style={{ left: clamp(x, [0, frame.width]), top: clamp(y, [0, frame.height]) }}
                aria-label={`Move ${frontiers.names[k]} with the arrow keys: ${figures(k)}`}
                onKeyDown={(event) => nudge(k, event)}
              />
            ),
        )}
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
      tools={
        <ZoomButtons
          domain={domain}
          onDomain={onDomain}
          onFit={() => onDomain(fit(showing, Object.values(namedPortfolios(showing))))}
        />
      }
    />
  );
}
