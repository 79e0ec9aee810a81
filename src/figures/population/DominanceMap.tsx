import { format, median, range, scaleSymlog } from 'd3';
import type { ReactNode } from 'react';
import type { Units } from '../../core/estimators/estimator';
import { Outcome } from '../../core/measures/outcomes';
import type { Case } from '../../core/portfolio/switch';
import { Axes } from '../parts/Axes';
import { formatShort, layOut, type Chart, type Scale } from '../parts/chart';
import { Figure } from '../parts/Figure';
import type { Frame, Range } from '../parts/look';
import { markPath } from '../parts/Mark';
import { round, Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { Curve } from '../plane/Curves';
import { layOutKey, OutcomeKey } from './OutcomeKey';
import { outcomeLooks } from './outcomes';

const rounding = 1e-12;

/** The typical size of Δσ and Δμ, which fixes the axes so that they hold still while b moves. */
export const typicalGaps = (gaps: Float64Array[]): number[] =>
  gaps.map((values) => median(values, (gap) => (Math.abs(gap) > rounding ? Math.abs(gap) : undefined)) ?? 1);

/** Linear near 0 and logarithmic beyond, since the gaps grow without limit as b falls. */
function gapAxis(
  typical: number,
  reach: number,
  factor: number,
  limits: Range | undefined,
  pixels: number[],
  spacing: number,
) {
  const domain = limits?.map((limit) => limit / factor) ?? [-reach * typical, reach * typical];
  const scale: Scale = scaleSymlog(domain, pixels)
    .constant(typical / 2)
    .clamp(true);
  const decade = Math.floor(Math.log10(typical * factor));
  const steps = range(decade - 1, decade + 4).flatMap((power) => [1, 3].map((lead) => lead * 10 ** power));
  const values = [0];
  for (const sign of [-1, 1]) {
    let last = scale(0);
    for (const value of steps.map((step) => (sign * step) / factor)) {
      if (value < domain[0] || value > domain[1] || Math.abs(scale(value) - last) < spacing) continue;
      values.push(value);
      last = scale(value);
    }
  }
  const label = (value: number) => (value > 0 ? '+' : '') + formatShort(value * factor);
  return { scale, ticks: values.map((value) => ({ at: scale(value), label: label(value) })) };
}

/** The axes end at `reach` times the typical gaps. */
export function layOutMap(frame: Frame, [risk, reward]: number[], { factor }: Units, reach = 30): Chart {
  const titles = ['Extra risk Δσ', 'Extra reward Δμ'];
  const { box } = layOut(
    frame,
    { domain: [0, 1], title: titles[0] },
    { domain: [0, 1], title: titles[1] },
    { left: frame.size * 3.7 },
  );
  const inset = frame.size * 0.3;
  const x = gapAxis(
    risk,
    reach,
    factor,
    frame.limits?.x,
    [box.left + inset, box.right - inset],
    frame.size * 3.6,
  );
  const y = gapAxis(
    reward,
    reach,
    factor,
    frame.limits?.y,
    [box.bottom - inset, box.top + inset],
    frame.size * 2,
  );
  return {
    frame,
    box,
    x: x.scale,
    y: y.scale,
    axes: { x: { title: titles[0], ticks: x.ticks }, y: { title: titles[1], ticks: y.ticks } },
  };
}

/** The users on a map. `outcomes` is −1 for those who are left off it. */
export interface Crowd {
  deltaSigma: Float64Array;
  deltaMu: Float64Array;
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
        const path = markPath(shape, radius, x(crowd.deltaSigma[user]), y(crowd.deltaMu[user]));
        return <path key={user} d={path} fill={frame.palette[colour]} />;
      })}
    </g>
  ));
}

const corners = [
  { kind: 'personalized-dominates', left: true, top: true },
  { kind: 'personalized-riskier', left: false, top: true },
  { kind: 'popular-riskier', left: true, top: false },
  { kind: 'popular-dominates', left: false, top: false },
] as const;

interface DominanceMapProps {
  chart: Chart;
  /** Each case's name, and its share of the users. */
  quadrant: (kind: Case) => { name: string; share: number };
  /** By `Outcome`. */
  outcomeNames: string[];
  /** The crowd; without it, the figure is see-through. */
  children?: ReactNode;
}

/** Every user by personalized less popular; the quadrants are the four cases. */
export function DominanceMap({ chart, quadrant, outcomeNames, children }: DominanceMapProps) {
  const { frame, box, x, y } = chart;
  const { size } = frame;
  const percent = format('.0%');
  const description = corners
    .map(({ kind }) => `${quadrant(kind).name} ${percent(quadrant(kind).share)}`)
    .join(', ');
  const middle = Math.max(box.left + size * 8, Math.min(box.right - size * 8, x(0)));
  const room = Math.min(middle - box.left, box.right - middle) - size * 0.8;
  const widest = Math.max(...corners.map(({ kind }) => textWidth(quadrant(kind).name, size)));
  const nameScale = Math.max(0.75, Math.min(0.92, room / widest));
  // The key is in line with the upper title, and what does not fit there is in line with the lower one.
  const key = layOutKey(frame, outcomeNames, box.right - size * 10);
  const [above, below] = [0, 1].map((row) => key.filter(({ line }) => line === row));
  const keyed = { frame, names: outcomeNames };
  return (
    <Figure
      frame={frame}
      transparent={!children}
      description={`Every user by extra risk and extra reward. ${description}.`}
    >
      {children && <Axes chart={chart} />}
      {children}
      <Curve
        frame={frame}
        along={`M${round(x(0))} ${round(box.top)}V${round(box.bottom)}M${round(box.left)} ${round(y(0))}H${round(box.right)}`}
        tone="muted"
        weight={1}
      />
      {corners.map(({ kind, left, top }) => {
        const { name, share } = quadrant(kind);
        const place = {
          frame,
          halo: true,
          // Beside the upright axis, as the crowd's tails run into the corners.
          x: middle + (left ? -size : size) * 0.7,
          anchor: left ? ('end' as const) : ('start' as const),
        };
        const line = top ? box.top + size * 1.4 : box.bottom - size * 2.6;
        return (
          <g key={kind}>
            <Text {...place} y={line} bold scale={1.3}>
              {percent(share).replace('%', ' %')}
            </Text>
            <Text {...place} y={line + size * 1.4} tone="muted" scale={nameScale}>
              {fitText(name, room + 1, size * nameScale)}
            </Text>
          </g>
        );
      })}
      <OutcomeKey {...keyed} entries={above} x={box.right - above.at(-1)!.right} y={box.top - size * 1.4} />
      <OutcomeKey {...keyed} entries={below} x={0} y={box.bottom + size * 1.15} />
    </Figure>
  );
}
