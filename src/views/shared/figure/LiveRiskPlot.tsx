import type { Units } from '../../../core/estimators/estimator';
import { optimumAt, weightsAt } from '../../../core/portfolio/path';
import { formatShort, type Chart } from '../../../figures/parts/chart';
import type { Domain, Frame, Range } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { itemMarks } from '../../../figures/plane/arrange';
import { fitDomain, type PlottedList } from '../../../figures/plane/lists';
import { spotOf } from '../../../figures/plane/Optimum';
import { frontierLine, layOutPlane } from '../../../figures/plane/plane';
import { describeMoments, plottedNumbers } from '../../../figures/plane/plotted';
import { RiskPlot } from '../../../figures/plane/RiskPlot';
import { bNearest } from './dragOptimum';
import { LivePlane, type PlaneSpec } from './LivePlane';

interface LiveRiskPlotProps extends Pick<PlaneSpec, 'heading' | 'home' | 'lit' | 'onLight'> {
  lists: PlottedList[];
  units: Units;
  b: number;
  range: Range;
  onB: (b: number) => void;
}

/** The risk plot with its optima draggable along their frontiers. */
export function LiveRiskPlot({ lists, units, b, range: span, onB, ...plane }: LiveRiskPlotProps) {
  const handles = (chart: Chart) => [
    ...lists.map(({ name, path }) => ({
      key: name,
      ...spotOf(chart, optimumAt(path, b), frontierLine(chart, path)),
      onDrag: (to: Point) => onB(bNearest(chart, path, to, { b, span, steps: 1000 })),
    })),
    ...itemMarks(chart, lists).map(({ moments, owner, position, ...mark }) => ({
      ...mark,
      about: () =>
        `${describeMoments(moments, units)}, weight ${formatShort(weightsAt(lists[owner].path, b)[position])}`,
    })),
  ];
  const draw = (frame: Frame, domain: Domain, live: boolean) => (
    <RiskPlot {...{ frame, lists, domain, b, units }} lit={live ? plane.lit : undefined} />
  );
  return (
    <LivePlane
      {...plane}
      fit={() => fitDomain(lists, b, Infinity)}
      layOut={(frame, domain) => layOutPlane(frame, domain, units)}
      draw={draw}
      handles={handles}
      data={() => plottedNumbers(lists, b, units)}
    />
  );
}
