import type { ReactNode } from 'react';
import type { Units } from '../../../core/estimators/estimator';
import { risk } from '../../../core/portfolio/moments';
import { optimumAt, weightsAt } from '../../../core/portfolio/path';
import { contains, formatShort } from '../../../figures/parts/chart';
import type { Domain, Frame, Range } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { fitDomain, itemMoments, type PlottedList } from '../../../figures/plane/lists';
import { spotOf } from '../../../figures/plane/Optimum';
import { frontierLine, layOutPlane, pointOf } from '../../../figures/plane/plane';
import { plottedNumbers } from '../../../figures/plane/plotted';
import { RiskPlot } from '../../../figures/plane/RiskPlot';
import { useSettled } from '../../../state/useStudy';
import { bNearest } from './dragOptimum';
import { PageFigure } from './PageFigure';
import { PlaneSurface, ZoomButtons } from './PlaneSurface';
import { Tooltip } from './Tooltip';
import { useZoom } from './useZoom';

interface LiveRiskPlotProps {
  heading?: ReactNode;
  lists: PlottedList[];
  units: Units;
  /** The axes until the reader zooms or pans. A new value takes over again. */
  home: Domain;
  b: number;
  range: Range;
  onB: (b: number) => void;

  lit?: string;
  onLight?: (key: string | undefined) => void;
}

/** The risk plot with its optima draggable along their frontiers. */
export function LiveRiskPlot({
  heading,
  lists,
  units,
  home,
  b,
  range: span,
  onB,
  lit,
  onLight,
}: LiveRiskPlotProps) {
  const [domain, onDomain] = useZoom(home);
  const restingB = useSettled(b);

  function live(frame: Frame) {
    const chart = layOutPlane(frame, domain, units);
    const optima = lists.map(({ name, path }) => ({
      key: name,
      ...spotOf(chart, optimumAt(path, b), frontierLine(chart, path)),
      onDrag: (to: Point) => onB(bNearest(chart, path, to, { b, span, steps: 1000 })),
    }));
    const items = lists
      .flatMap((list) =>
        itemMoments(list).map((moments, k) => ({
          ...list.items[k],
          ...pointOf(chart, moments),
          moments,
          list,
          k,
        })),
      )
      .filter(({ x, y }) => contains(chart.box, x, y));
    const pointed = items.find(({ key }) => key === lit);
    const light = (key?: string) => onLight?.(items.some((item) => item.key === key) ? key : undefined);
    return (
      <PlaneSurface
        chart={chart}
        domain={domain}
        onDomain={onDomain}
        handles={[...optima, ...items]}
        onPoint={light}
      >
        <RiskPlot
          frame={frame}
          lists={lists}
          domain={domain}
          b={b}
          units={units}
          lit={lit}
          restingB={restingB}
        />
        {pointed && (
          <Tooltip frame={frame} at={pointed}>
            <b>{pointed.title}</b>
            <div className="aside">
              μ {formatShort(units.offset + units.factor * pointed.moments.mean)} · σ{' '}
              {formatShort(units.factor * risk(pointed.moments))} · weight{' '}
              {formatShort(weightsAt(pointed.list.path, b)[pointed.k])}
            </div>
          </Tooltip>
        )}
      </PlaneSurface>
    );
  }

  return (
    <PageFigure
      id="risk-plot"
      title="Reward and risk"
      heading={heading}
      draw={(frame) => <RiskPlot frame={frame} lists={lists} domain={domain} b={b} units={units} />}
      live={live}
      data={() => plottedNumbers(lists, b, units)}
      tools={
        <ZoomButtons
          domain={domain}
          onDomain={onDomain}
          onFit={() => onDomain(fitDomain(lists, b, Infinity))}
        />
      }
    />
  );
}
