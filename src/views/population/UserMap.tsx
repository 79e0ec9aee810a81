import { least, range, sum } from 'd3';
import { memo, useLayoutEffect, useMemo, useRef, useState, type MouseEvent } from 'react';
import { Outcome } from '../../core/measures/outcomes';
import { trackOptima, countCases } from '../../core/policies/optima';
import type { Case, Side } from '../../core/portfolio/switch';
import { isLongOnly, labelOf, listOn, unitsOf } from '../../engine/study';
import { caseName, describeUser, sideNames } from '../../reports/wording';
import { Axes } from '../../figures/parts/Axes';
import type { Chart } from '../../figures/parts/chart';
import { Figure } from '../../figures/parts/Figure';
import type { Frame } from '../../figures/parts/look';
import {
  CrowdMarks,
  DominanceMap,
  layOutMap,
  typicalGaps,
  type Crowd,
} from '../../figures/population/DominanceMap';
import { formatShare } from '../../io/write/numbers';
import { setView } from '../../state/view';
import { pointerPlace } from '../shared/PlaneSurface';
import { PageFigure } from '../shared/PageFigure';
import { Tooltip } from '../shared/Tooltip';
import { useOptima, useUser, useAnalysis } from '../shared/analysis';
import { crowdPainter } from './paintCrowd';
import type { Population } from './usePopulation';

const noMeasures: never[] = [];

export function UserMap({ population }: { population: Population }) {
  const { study, portfolios } = useAnalysis();
  const { selected, outcomes, outcomeNames } = population;
  // The one part of the view that follows a drag of b.
  const optima = useOptima(portfolios, noMeasures);
  const layOut = useMemo(() => {
    const { deltaSigma, deltaMu } = trackOptima(portfolios, undefined, false)(portfolios.defaultB);
    const typical = typicalGaps([deltaSigma, deltaMu]);
    // Without negative weights the gaps stay within bounds.
    return (frame: Frame) => layOutMap(frame, typical, unitsOf(study), isLongOnly(study) ? 8 : undefined);
  }, [study, portfolios]);

  const counts = countCases(optima, selected);
  const total = sum(Object.values(counts));
  const shown = outcomes.map((outcome, user) => (selected[user] && optima.cases[user] ? outcome : -1));
  const crowd = { deltaSigma: optima.deltaSigma, deltaMu: optima.deltaMu, outcomes: shown };
  const names = sideNames(study);
  const quadrant = (kind: Case) => ({
    name: caseName(names, kind),
    share: counts[kind] / (total || 1),
  });
  const { factor } = unitsOf(study);
  const models = [listOn(study, 'personalized'), listOn(study, 'popular')].map((id) => labelOf(study, id));

  return (
    <PageFigure
      id="dominance-map"
      title={`Every user’s case, and the winner in ${population.measure}`}
      heading={
        <p className="aside">
          A dot is a user, placed by how much more reward and risk {models[0]}’s best mix has than {models[1]}
          ’s. Its colour is what happened. Click one to explore it.
          {quadrant('tie').share >= 0.005 && ` ${formatShare(quadrant('tie').share)} tie, at the centre.`}
        </p>
      }
      draw={(frame) => (
        <DominanceMap chart={layOut(frame)} quadrant={quadrant} outcomeNames={outcomeNames}>
          <CrowdMarks chart={layOut(frame)} crowd={crowd} />
        </DominanceMap>
      )}
      live={(frame) => (
        <LiveMap frame={frame} layOut={layOut} crowd={crowd} quadrant={quadrant} population={population} />
      )}
      data={() => ({
        columns: ['User', 'Case', 'Held-out result', 'Δσ', 'Δμ'],
        rows: range(shown.length)
          .filter((user) => shown[user] >= 0)
          .map((user) => [
            study.dataset.userIds[user],
            caseName(names, optima.cases[user]!),
            outcomeNames[shown[user]],
            factor * optima.deltaSigma[user],
            factor * optima.deltaMu[user],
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
  crowd: Crowd;
  quadrant: (kind: Case) => { name: string; share: number };
  population: Population;
}

function LiveMap({
  frame,
  layOut,
  crowd,
  quadrant,
  population: { scores, measure, outcomes, outcomeNames },
}: LiveMapProps) {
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
  const placeOf = (user: number) => ({ x: chart.x(crowd.deltaSigma[user]), y: chart.y(crowd.deltaMu[user]) });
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
  const score = (side: Side, user: number) => scores[side][user].toFixed(2);

  return (
    <div
      style={{ cursor: pointed === undefined ? undefined : 'pointer' }}
      onPointerMove={(event) => setPointed(nearest(event))}
      onPointerLeave={() => setPointed(undefined)}
      onClick={open}
    >
      <Grid chart={chart} />
      <canvas ref={canvas} style={{ width: frame.width, height: frame.height }} />
      <DominanceMap chart={chart} quadrant={quadrant} outcomeNames={outcomeNames} />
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
                . {measure}: <span className="personalized">{score('personalized', pointed)}</span> against{' '}
                <span className="popular">{score('popular', pointed)}</span>
              </>
            )}
          </div>
        </Tooltip>
      )}
    </div>
  );
}
