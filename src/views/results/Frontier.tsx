import { least } from 'd3';
import { use, useEffect } from 'react';
import type { PointAlongB } from '../../core/plan/alongB';
import { popularStop } from '../../core/plan/mixes';
import { setByUser } from '../../engine/plan/plan';
import type { Frame } from '../../figures/parts/look';
import type { Point } from '../../figures/parts/placeLabels';
import { CautionFrontier, layOutFrontier } from '../../figures/report/CautionFrontier';
import { frontierOf, type AdviceReport } from '../../reports/advice';
import type { FigureBlock } from '../../reports/print/onePage';
import type { SectionReport } from '../../reports/section';
import { setB } from '../../state/protocol';
import { useSession } from '../../state/session';
import { useView } from '../../state/view';
import { mixRange, RiskSlider, sliderStops } from '../shared/controls/RiskSlider';
import { PageFigure } from '../shared/figure/PageFigure';
import { dragging } from '../shared/figure/pointer';
import { Stale } from '../shared/stale';
import css from './results.module.css';

export const figureIn = ({ blocks }: SectionReport): FigureBlock =>
  blocks.find((block) => block.kind === 'figure')!;

/** What caution buys over all users. Its mark follows the shared b at once, and can be dragged along the curve. */
export function Frontier({ report }: { report: AdviceReport }) {
  const chosen = useView(({ settings }) => settings.b);
  const plan = chosen === null ? report.plan : setByUser(report.plan, chosen);
  const pointAt = report.pointAt!;
  const marks = frontierOf(pointAt, plan);
  useEffect(() => {
    useSession.setState({ resolved: { b: report.plan.b } });
    return () => useSession.setState({ resolved: {} });
  }, [report]);

  function live(frame: Frame) {
    const { x, y } = layOutFrontier(frame, marks.points);
    function follow(to: Point) {
      const distance = ({ losers, extraHits }: PointAlongB) =>
        Math.hypot(x(losers) - to.x, y(extraHits) - to.y);
      setB(least([popularStop, ...sliderStops(mixRange)].map(pointAt), distance)!.b);
    }
    return (
      <div className={css.draggable} {...dragging(follow)}>
        <CautionFrontier frame={frame} {...marks} />
      </div>
    );
  }

  return (
    <div className={`stack ${css.frontier}`}>
      <Stale value={use(Stale) || plan.b !== report.plan.b}>
        <PageFigure {...figureIn(report)} heading={<h3>What caution buys</h3>} live={live} />
      </Stale>
      <RiskSlider
        b={plan.b}
        range={mixRange}
        onChange={setB}
        onReset={() => setB(null)}
        endsOnPopular
        proposed={plan.proposedB}
      />
    </div>
  );
}
