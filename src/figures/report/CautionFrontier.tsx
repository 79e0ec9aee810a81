import { formatFineShare, percentFormat } from '../../core/numbers';
import type { PointAlongB } from '../../core/plan/alongB';
import { formatB, popularStop } from '../../core/plan/mixes';
import { formatShort, layOut, padded, type Chart } from '../parts/chart';
import type { Frame, Tone } from '../parts/look';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';

export interface CautionFrontierProps {
  frame: Frame;
  /** From the boldest lists to the popular one. */
  points: PointAlongB[];
  /** At the plan's b. */
  chosen: PointAlongB;
  /** At the b that validation data chose, where the plan has another. */
  proposed?: PointAlongB;
}

const placeOf = ({ losers, extraHits }: PointAlongB) => ({ x: losers, y: extraHits });

export function layOutFrontier(frame: Frame, points: PointAlongB[]): Chart {
  const most = Math.max(0.001, ...points.map(({ losers }) => losers));
  const title = 'Users with fewer hits than under the popular list';
  const hits = points.map(({ extraHits }) => extraHits);
  return layOut(
    frame,
    { domain: [-0.03 * most, 1.14 * most], title, format: percentFormat('~%') },
    { domain: padded(hits, 0.12), title: 'Extra hits per user' },
  );
}

/** What caution buys over all users: extra hits against the share who lose, along b. */
export function CautionFrontier({ frame, points, chosen, proposed }: CautionFrontierProps) {
  const [boldest, popular] = [points[0], points.at(-1)!];
  const [curve, chord] = [points, [boldest, popular]].map((some) =>
    some.map(({ losers, extraHits }): [number, number] => [losers, extraHits]),
  );
  const atStop = chosen.b === popularStop;
  const named = (key: string, text: string, tone: Tone, point: PointAlongB, clearance = 0.4): Label => ({
    key,
    text,
    tone,
    bold: tone !== 'muted',
    clearance,
    essential: key === 'chosen',
    ...placeOf(point),
  });
  const onChord = { ...boldest, losers: boldest.losers * 0.6, extraHits: boldest.extraHits * 0.6 };
  const names = [
    named('popular', 'the popular list', 'popular', popular, atStop ? 0.75 : 0.4),
    atStop ? [] : named('chosen', `served, at b = ${chosen.b}`, 'accent', chosen, 0.75),
    named('bold', 'fully personal', 'personalized', boldest),
    proposed ? named('proposed', `chosen before the test, b = ${proposed.b}`, 'muted', proposed) : [],
    named('chord', 'personalizing a random share of users', 'muted', onChord, 0),
  ].flat();
  const served = atStop ? ({ tone: 'popular' } as const) : ({ tone: 'accent', shape: 'circle' } as const);
  const said = (point: PointAlongB) =>
    `${formatShort(point.extraHits)} extra hits per user, and ${formatFineShare(point.losers)} of users with fewer`;
  return (
    <Plot
      chart={layOutFrontier(frame, points)}
      description={`Extra hits against losers, along b. Fully personal: ${said(boldest)}. At b = ${formatB(chosen.b)}: ${said(chosen)}.`}
    >
      <Inside>
        <Line points={chord} tone="muted" dash="dotted" weight={1.6} />
        <Line points={curve} tone="accent" weight={2.6} />
      </Inside>
      {proposed && <Dot {...placeOf(proposed)} tone="muted" hollow />}
      <Dot {...placeOf(chosen)} {...served} radius={0.72} hollow />
      <Dot {...placeOf(boldest)} tone="personalized" radius={0.42} />
      <Dot {...placeOf(popular)} tone="popular" radius={0.42} />
      <Dot {...placeOf(chosen)} {...served} radius={0.42} />
      <Names names={names} avoid={[curve, chord]} />
    </Plot>
  );
}
