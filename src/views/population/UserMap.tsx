import { format, range, sum } from 'd3';
import { useLayoutEffect, useMemo, useState } from 'react';
import { noCounts, Outcome } from '../../core/measures/outcomes';
import { bGrid } from '../../core/plan/alongB';
import { countOutcomes } from '../../core/plan/standing';
import type { Side } from '../../core/portfolio/switch';
import { unitsOf } from '../../engine/papers/zhang/estimator';
import { servesPopular } from '../../engine/plan/plan';
import { followsPaper } from '../../engine/study';
import type { Chart } from '../../figures/parts/chart';
import type { Frame } from '../../figures/parts/look';
import { Plot } from '../../figures/parts/marks';
import type { Crowd } from '../../figures/population/crowd';
import { gapAxes, layOutUsers, mixAxes, UserPlot } from '../../figures/population/UserPlot';
import { whyPopular } from '../../reports/plan';
import { describeOutcomes, type Selection } from '../../reports/population';
import { describeUser } from '../../reports/wording';
import { setView } from '../../state/view';
import { mostLiveUsers, useAnalysis, usePlan, useSettledB, useUser } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';
import { Pickable } from '../shared/figure/pointer';
import { crowdPainter } from './paintCrowd';
import css from './population.module.css';

/** The one part of the view that follows a drag of b. */
export function UserMap({ selection }: { selection: Selection }) {
  const { study, proposedB } = useAnalysis();
  const { dataset, settings } = study;
  const current = useUser().user;
  const { selected, standingAt, outcomeNames } = selection;
  const { b, plan } = usePlan();
  const dragged = useSettledB() !== b && selected.length <= mostLiveUsers;
  const standing = dragged ? standingAt(b) : selection.standing;
  const quadrants = followsPaper(study);
  const factor = quadrants ? unitsOf(study).factor : 1;
  // Without negative weights the gaps stay within bounds.
  const reach = settings.longOnly ? 8 : 30;
  const layOut = useMemo(() => {
    const axes = quadrants ? gapAxes(standingAt(proposedB), factor, reach) : mixAxes(standingAt(bGrid[0]));
    return (frame: Frame) => layOutUsers(frame, axes, outcomeNames);
  }, [quadrants, standingAt, proposedB, factor, reach, outcomeNames]);

  const counts = countOutcomes(standing.outcomes, standing.kind, selection.kinds.length, selected);
  const totals = noCounts().map((_, outcome) => sum(counts, (bin) => bin[outcome]));
  const kinds = selection.kinds.map(({ name }, k) => ({ name, share: sum(counts[k]) / (sum(totals) || 1) }));
  const crowd = {
    ...standing,
    outcomes: standing.outcomes.map((outcome, user) =>
      selected[user] && standing.kind[user] >= 0 ? outcome : -1,
    ),
  };
  const shown = { kinds, quadrants, outcomeNames };
  const atStop = plan && servesPopular(plan);

  function live(frame: Frame) {
    const chart = layOut(frame);
    const placeOf = (user: number) =>
      crowd.outcomes[user] >= 0
        ? { x: chart.x(crowd.risk[user]), y: chart.y(crowd.reward[user]) }
        : undefined;
    return (
      <Pickable
        frame={frame}
        count={selected.length}
        placeOf={placeOf}
        current={[placeOf(current)]}
        tooltip={tooltip}
        onPick={(user) => setView({ view: 'explore', user: dataset.userIds[user] })}
      >
        <CrowdCanvas frame={frame} layOut={layOut} crowd={crowd} />
        <UserPlot chart={chart} {...shown} />
      </Pickable>
    );
  }

  function tooltip(user: number) {
    const score = (side: Side) => <span className={side}>{format('.2~f')(crowd.scores[side][user])}</span>;
    return (
      <>
        <b>User {dataset.userIds[user]}</b> {describeUser(dataset, user)}
        <div className="aside">
          {outcomeNames[crowd.outcomes[user]]}
          {crowd.outcomes[user] < Outcome.bothMissed && (
            <>
              : {score('personalized')} against {score('popular')}
            </>
          )}
        </div>
      </>
    );
  }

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
      draw={(frame) => <UserPlot chart={layOut(frame)} {...shown} crowd={crowd} />}
      live={live}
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

/** The crowd on a canvas, over the axes. */
function CrowdCanvas(props: { frame: Frame; layOut: (frame: Frame) => Chart; crowd: Crowd }) {
  const { frame, layOut, crowd } = props;
  const chart = useMemo(() => layOut(frame), [frame, layOut]);
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const users = crowd.outcomes.length;
  const paint = useMemo(() => canvas && crowdPainter(canvas, chart, users), [canvas, chart, users]);
  useLayoutEffect(() => paint?.(crowd), [paint, crowd]);
  return (
    <>
      <div aria-hidden>
        <Plot chart={chart} description="Axes" />
      </div>
      <canvas ref={setCanvas} style={{ width: frame.width, height: frame.height }} />
    </>
  );
}
