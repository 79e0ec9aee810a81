import { median, quantile, range } from 'd3';
import { formatShare } from '../../core/numbers';
import type { Standing } from '../../core/plan/standing';
import type { Chart } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Dot, Names } from '../parts/marks';
import type { Label } from '../parts/placeLabels';
import { layOutMixes } from '../plane/mixView';
import { UserPlot, type MapProps } from './crowd';

/** Axes that hold nearly all of the boldest lists, and so hold still while b moves. A user beyond them sits on the edge. */
export function layOutMixMap(frame: Frame, boldest: Standing): Chart {
  const [right, top] = [boldest.risk, boldest.reward].map((values) => 1.08 * (quantile(values, 0.995) || 1));
  const chart = layOutMixes(frame, { x: [-0.02 * right, right], y: [-0.03 * top, top] });
  const inside = (scale: Chart['x']) => scale.copy().clamp(true);
  return { ...chart, x: inside(chart.x), y: inside(chart.y) };
}

/** Where the middle user of each count of own items stands. */
export const kindCentres = ({ risk, reward, kind }: Standing, kinds: number) =>
  range(kinds).map((own) =>
    [risk, reward].map(
      (values) => median(values, (value, user) => (kind[user] === own ? value : undefined)) ?? 0,
    ),
  );

/** Every served list by its extra hits and risk. Each count of own items is named where its middle user stands. */
export function MixMap({
  chart,
  kinds,
  centres,
  outcomeNames,
  children,
}: MapProps & { centres: number[][] }) {
  const names = kinds.flatMap(({ name, share }, own): Label[] =>
    share < 0.02
      ? []
      : [
          {
            key: name,
            text: `${own ? `${own} own` : 'popular list'}: ${formatShare(share)}`,
            tone: 'text',
            bold: true,
            x: centres[own][0],
            y: centres[own][1],
          },
        ],
  );
  const said = kinds.map(({ name, share }) => `${name}: ${formatShare(share)}`).join(', ');
  return (
    <UserPlot
      chart={chart}
      outcomeNames={outcomeNames}
      crowd={children}
      description={`Every user by extra hits and risk. Own items, ${said}.`}
    >
      {names.map(({ key, x, y }) => (
        <Dot key={key} x={x} y={y} tone="text" shape="diamond" radius={0.34} />
      ))}
      <Names names={names} />
    </UserPlot>
  );
}
