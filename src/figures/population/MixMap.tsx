import { quantile } from 'd3';
import { formatShare } from '../../core/numbers';
import type { Standing } from '../../core/plan/standing';
import type { Chart } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Note } from '../parts/marks';
import { layOutMixes } from '../plane/mixView';
import { UserPlot, type MapProps } from './crowd';

/** Axes that hold nearly all of the boldest lists, and so hold still while b moves. A user beyond them sits on the edge. */
export function layOutMixMap(frame: Frame, boldest: Standing): Chart {
  const [right, top] = [boldest.risk, boldest.reward].map((values) => 1.08 * (quantile(values, 0.995) || 1));
  const chart = layOutMixes(frame, { x: [-0.02 * right, right], y: [-0.03 * top, top] });
  const inside = (scale: Chart['x']) => scale.copy().clamp(true);
  return { ...chart, x: inside(chart.x), y: inside(chart.y) };
}

/** Every served list by its extra hits and risk. More risk comes with more reward, which leaves the top left for the counts of own items. */
export function MixMap({ chart, kinds, outcomeNames, children }: MapProps) {
  const said = kinds.map(({ name, share }) => `${name}: ${formatShare(share)}`);
  return (
    <UserPlot
      chart={chart}
      outcomeNames={outcomeNames}
      crowd={children}
      description={`Every user by extra hits and risk. Own items, ${said.join(', ')}.`}
    >
      {['Users by own items', ...said.filter((_, own) => kinds[own].share >= 0.005).slice(0, 8)].map(
        (line, k) => (
          <Note key={line} x="left" y="top" dx={0.8} dy={1 + 1.3 * k} bold={!k} halo>
            {line}
          </Note>
        ),
      )}
    </UserPlot>
  );
}
