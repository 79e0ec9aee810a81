import { format, least, range, sum } from 'd3';
import { memo, useLayoutEffect, useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { noCounts, Outcome } from '../../core/measures/outcomes';
import { bGrid } from '../../core/plan/alongB';
import { countOutcomes, type Standing } from '../../core/plan/standing';
import type { Side } from '../../core/portfolio/switch';
import { unitsOf } from '../../engine/papers/zhang/estimator';
import { servesPopular } from '../../engine/plan/plan';
import { followsPaper } from '../../engine/study';
import { Axes } from '../../figures/parts/Axes';
import type { Chart } from '../../figures/parts/chart';
import { Figure } from '../../figures/parts/Figure';
import type { Frame } from '../../figures/parts/look';
import { CrowdMarks, type Crowd, type MapProps } from '../../figures/population/crowd';
import { DominanceMap, layOutMap, typicalGaps } from '../../figures/population/DominanceMap';
import { layOutMixMap, MixMap } from '../../figures/population/MixMap';
import { whyPopular } from '../../reports/plan';
import { describeOutcomes } from '../../reports/population';
import { describeUser } from '../../reports/wording';
import { setView } from '../../state/view';
import { mostLiveUsers, useAnalysis, usePlan, useSettledB, useUser } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';
import { pointerPlace } from '../shared/figure/PlaneSurface';
import { Tooltip } from '../shared/figure/Tooltip';
import { crowdPainter } from './paintCrowd';
import type { Selection } from './selection';
import css from './population.module.css';

/** How a method's users are laid out, and what is drawn over them. */
function useMap({ standingAt }: Selection) {
  const analysis = useAnalysis();
  const { study, proposedB } = analysis;
  const mixed = 'mixes' in analysis;
  const layOut = useMemo(() => {
    const fixed = standingAt(mixed ? bGrid[0] : proposedB);
    if (mixed) return (frame: Frame) => layOutMixMap(frame, fixed);
    const typical = typicalGaps([fixed.risk, fixed.reward]);
    // Without negative weights the gaps stay within bounds.
    return (frame: Frame) =>
      layOutMap(frame, typical, unitsOf(study), study.settings.longOnly ? 8 : undefined);
  }, [standingAt, mixed, proposedB, study]);

  return {
    layOut,
    overlay: (props: MapProps) => (mixed ? <MixMap {...props} /> : <DominanceMap {...props} />),
  };
}

/** The one part of the view that follows a drag of b. */
export function UserMap({ selection }: { selection: Selection }) {
  const { study } = useAnalysis();
  const { selected, standingAt, outcomeNames } = selection;
  const { b, plan } = usePlan();
  const dragged = useSettledB() !== b && selected.length <= mostLiveUsers;
  const standing = dragged ? standingAt(b) : selection.standing;
  const { layOut, overlay } = useMap(selection);

  const counts = countOutcomes(standing.outcomes, standing.kind, selection.kinds.length, selected);
  const totals = noCounts().map((_, outcome) => sum(counts, (bin) => bin[outcome]));
  const kinds = selection.kinds.map(({ name }, k) => ({ name, share: sum(counts[k]) / (sum(totals) || 1) }));
  const crowd = {
    ...standing,
    outcomes: standing.outcomes.map((outcome, user) =>
      selected[user] && standing.kind[user] >= 0 ? outcome : -1,
    ),
  };
  const factor = followsPaper(study) ? unitsOf(study).factor : 1;
  const atStop = plan && servesPopular(plan);

  return (
    <PageFigure
      id="dominance-map"
      title="Every user, and which list won"
      heading={
        <p className={css.answer} aria-live="off">
          <b>{atStop ? whyPopular(plan) : plan && describeOutcomes(study, totals)}</b>{' '}
          <span className="aside">
            {atStop ? 'Move b to see who would gain.' : 'A dot is a user: click one to explore it.'}
          </span>
        </p>
      }
      draw={(frame) =>
        overlay({
          chart: layOut(frame),
          kinds,
          outcomeNames,
          children: <CrowdMarks chart={layOut(frame)} crowd={crowd} />,
        })
      }
      live={(frame) => (
        <LiveMap
          frame={frame}
          layOut={layOut}
          crowd={crowd}
          outcomeNames={outcomeNames}
          overlay={(chart) => overlay({ chart, kinds, outcomeNames })}
        />
      )}
      data={() => ({
        columns: ['User', selection.kindTitle, 'Held-out result', 'Extra risk', 'Extra reward'],
        rows: range(selected.length)
          .filter((user) => crowd.outcomes[user] >= 0)
          .map((user) => [
            study.dataset.userIds[user],
            kinds[crowd.kind[user]].name,
            outcomeNames[crowd.outcomes[user]],
            factor * crowd.risk[user],
            factor * crowd.reward[user],
          ]),
      })}
    />
  );
}

const Grid = memo(function Grid({ chart }: { chart: Chart }) {
  return (
    <div aria-hidden>
      <Figure frame={chart.frame} description="Axes">
        <Axes chart={chart} />
      </Figure>
    </div>
  );
});

interface LiveMapProps {
  frame: Frame;
  layOut: (frame: Frame) => Chart;
  crowd: Standing;
  outcomeNames: string[];
  overlay: (chart: Chart) => ReactNode;
}

function LiveMap({ frame, layOut, crowd, outcomeNames, overlay }: LiveMapProps) {
  const { scores, outcomes } = crowd;
  const { dataset } = useAnalysis().study;
  const current = useUser().user;
  const chart = useMemo(() => layOut(frame), [layOut, frame]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const paint = useRef<(crowd: Crowd) => void>(undefined);
  const users = crowd.outcomes.length;
  useLayoutEffect(() => {
    paint.current = crowdPainter(canvas.current!, chart, users);
  }, [chart, users]);
  useLayoutEffect(() => paint.current?.(crowd), [chart, crowd]);

  const [pointed, setPointed] = useState<number>();
  const placeOf = (user: number) => ({ x: chart.x(crowd.risk[user]), y: chart.y(crowd.reward[user]) });
  function nearest(event: MouseEvent): number | undefined {
    const { x, y } = pointerPlace(event, event.currentTarget);
    const distance = (user: number) =>
      crowd.outcomes[user] < 0 ? Infinity : Math.hypot(placeOf(user).x - x, placeOf(user).y - y);
    const user = least(crowd.outcomes.keys(), distance);
    return user !== undefined && distance(user) < frame.size ? user : undefined;
  }
  function open(event: MouseEvent) {
    const user = nearest(event);
    if (user !== undefined) setView({ view: 'explore', user: dataset.userIds[user] });
  }
  const score = (side: Side, user: number) => format('.2~f')(scores[side][user]);

  return (
    <div
      style={{ cursor: pointed === undefined ? undefined : 'pointer' }}
      onPointerMove={(event) => setPointed(nearest(event))}
      onPointerLeave={() => setPointed(undefined)}
      onClick={open}
    >
      <Grid chart={chart} />
      <canvas ref={canvas} style={{ width: frame.width, height: frame.height }} />
      {overlay(chart)}
      {[...new Set([current, pointed ?? -1])].map(
        (user) =>
          crowd.outcomes[user] >= 0 && (
            <span
              key={user}
              className="ring"
              style={{ translate: `${placeOf(user).x}px ${placeOf(user).y}px` }}
            />
          ),
      )}
      {pointed !== undefined && (
        <Tooltip frame={frame} at={placeOf(pointed)}>
          <b>User {dataset.userIds[pointed]}</b> {describeUser(dataset, pointed)}
          <div className="aside">
            {outcomeNames[outcomes[pointed]]}
            {outcomes[pointed] < Outcome.bothMissed && (
              <>
                : <span className="personalized">{score('personalized', pointed)}</span> against{' '}
                <span className="popular">{score('popular', pointed)}</span>
              </>
            )}
          </div>
        </Tooltip>
      )}
    </div>
  );
}
