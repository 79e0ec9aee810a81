import { Outcome } from '../../core/measures/outcomes';
import type { Chart } from '../parts/chart';
import type { Frame } from '../parts/look';
import { markPath } from '../parts/Mark';
import { outcomeLooks } from './outcomes';

/** The users on a map. `outcomes` is −1 for those who are left off it. */
export interface Crowd {
  risk: Float64Array;
  reward: Float64Array;
  outcomes: Int8Array;
}

/** Context first, so that it lies underneath; dots shrink as the crowd grows. */
export function crowdLayers({ size }: Frame, users: number) {
  const radius = size * Math.max(0.1, Math.min(0.34, 1.25 / users ** 0.25));
  return [
    { outcomes: [Outcome.unscored], radius: 0.7 * radius, opacity: 1 },
    { outcomes: [Outcome.tie, Outcome.bothMissed], radius: 0.7 * radius, opacity: 0.65 },
    { outcomes: [Outcome.personalized, Outcome.popular], radius, opacity: 0.72 },
  ];
}

/** The crowd as SVG, for export; the page paints it on a canvas. */
export function CrowdMarks({ chart: { frame, x, y }, crowd }: { chart: Chart; crowd: Crowd }) {
  return crowdLayers(frame, crowd.outcomes.length).map(({ outcomes, radius, opacity }) => (
    <g key={outcomes[0]} fillOpacity={opacity}>
      {Array.from(crowd.outcomes, (outcome, user) => {
        if (!(outcomes as number[]).includes(outcome)) return null;
        const { colour, shape } = outcomeLooks[outcome];
        const path = markPath(shape, radius, x(crowd.risk[user]), y(crowd.reward[user]));
        return <path key={user} d={path} fill={frame.palette[colour]} />;
      })}
    </g>
  ));
}
