import type { ReactNode } from 'react';
import type { Units } from '../../../core/estimators/estimator';
import { optimumAt, weightsAt } from '../../../core/portfolio/path';
import { formatShort } from '../../../figures/parts/chart';
import type { Domain, Frame, Range } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { itemMarks } from '../../../figures/plane/arrange';
import { fitDomain, type PlottedList } from '../../../figures/plane/lists';
import { spotOf } from '../../../figures/plane/Optimum';
import { frontierLine, layOutPlane } from '../../../figures/plane/plane';
import { describeMoments, plottedNumbers } from '../../../figures/plane/plotted';
import { RiskPlot } from '../../../figures/plane/RiskPlot';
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
export function LiveRiskPlot(props: LiveRiskPlotProps) {
  const { heading, lists, units, home, b, range: span, onB, lit, onLight } = props;
  const [domain, onDomain] = useZoom(home);
  const plot = { lists, domain, b, units };
  const fit = () => onDomain(fitDomain(lists, b, Infinity));

  function live(frame: Frame) {
    const chart = layOutPlane(frame, domain, units);
    const optima = lists.map(({ name, path }) => ({
      key: name,
      ...spotOf(chart, optimumAt(path, b), frontierLine(chart, path)),
      onDrag: (to: Point) => onB(bNearest(chart, path, to, { b, span, steps: 1000 })),
    }));
    const items = itemMarks(chart, lists);
    const pointed = items.find(({ key }) => key === lit);
    const light = (key?: string) => onLight?.(items.find((item) => item.key === key)?.key);
    return (
      <PlaneSurface
        chart={chart}
        domain={domain}
        onDomain={onDomain}
        handles={[...optima, ...items]}
        onPoint={light}
      >
        <RiskPlot frame={frame} {...plot} lit={lit} />
        {pointed && (
          <Tooltip frame={frame} at={pointed}>
            <b>{pointed.title}</b>
            <div className="aside">
              {describeMoments(pointed.moments, units)}, weight{' '}
              {formatShort(weightsAt(lists[pointed.owner].path, b)[pointed.position])}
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
      draw={(frame) => <RiskPlot frame={frame} {...plot} />}
      live={live}
      data={() => plottedNumbers(lists, b, units)}
      tools={<ZoomButtons domain={domain} onDomain={onDomain} onFit={fit} />}
    />
  );
}
