import { median, range, scaleSymlog } from 'd3';
import type { Units } from '../../core/estimators/estimator';
import { formatShare } from '../../core/numbers';
import { cases } from '../../core/portfolio/switch';
import { formatShort, layOut, type Chart, type Scale } from '../parts/chart';
import type { Frame, Range } from '../parts/look';
import { Note, Rule } from '../parts/marks';
import { textWidth } from '../parts/textWidth';
import { UserPlot, type MapProps } from './crowd';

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

const corners = [
  { kind: 'personalized-dominates', left: true, top: true },
  { kind: 'personalized-riskier', left: false, top: true },
  { kind: 'popular-riskier', left: true, top: false },
  { kind: 'popular-dominates', left: false, top: false },
] as const;

/** Every user by personalized less popular; the quadrants are the four cases. */
export function DominanceMap({ chart, kinds, outcomeNames, children }: MapProps) {
  const { frame, box, x } = chart;
  const { size } = frame;
  const quadrants = corners.map((corner) => ({ ...corner, ...kinds[cases.indexOf(corner.kind)] }));
  // Beside the upright axis, as the crowd's tails run into the corners.
  const middle = Math.max(box.left + size * 8, Math.min(box.right - size * 8, x(0)));
  const room = Math.min(middle - box.left, box.right - middle) / size - 0.7;
  const scale = Math.max(
    0.75,
    Math.min(0.92, room / Math.max(...quadrants.map(({ name }) => textWidth(name, 1))) - 0.01),
  );
  const said = quadrants.map(({ name, share }) => `${name} ${formatShare(share)}`).join(', ');
  return (
    <UserPlot
      chart={chart}
      outcomeNames={outcomeNames}
      crowd={children}
      description={`Every user by extra risk and extra reward. ${said}.`}
    >
      <Rule x={0} />
      <Rule y={0} />
      {quadrants.map(({ kind, left, top, name, share }) => {
        const place = {
          x: 'left',
          dx: (middle - box.left) / size + (left ? -0.7 : 0.7),
          y: top ? 'top' : 'bottom',
          anchor: left ? 'end' : 'start',
          halo: true,
        } as const;
        return (
          <g key={kind}>
            <Note {...place} dy={top ? 1.4 : -2.6} bold scale={1.3}>
              {formatShare(share)}
            </Note>
            <Note {...place} dy={top ? 2.8 : -1.2} tone="muted" scale={scale} room={room}>
              {name}
            </Note>
          </g>
        );
      })}
    </UserPlot>
  );
}
