import { max, median, quantile, range } from 'd3';
import { formatShare } from '../../core/numbers';
import { cases } from '../../core/portfolio/switch';
import { formatShort, layOut, type AxisSpec, type Chart } from '../parts/chart';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { Key, Note, Plot, Rule } from '../parts/marks';
import { textWidth } from '../parts/textWidth';
import { CrowdMarks, type Crowd } from './crowd';
import { outcomeKey } from './outcomes';

/** Axes that hold nearly all of the boldest lists, and so hold still while b moves. */
export function mixAxes(boldest: Omit<Crowd, 'outcomes'>): AxisSpec[] {
  const [right, top] = [boldest.risk, boldest.reward].map((values) => 1.08 * (quantile(values, 0.995) || 1));
  return [
    { domain: [-0.02 * right, right], title: 'Risk σ against the popular list', clamp: true },
    { domain: [-0.03 * top, top], title: 'Expected extra hits μ', clamp: true },
  ];
}

/** Axes that end at `reach` times the typical gaps, and are logarithmic away from 0, as the gaps grow without limit while b falls. */
export const gapAxes = (
  { risk, reward }: Omit<Crowd, 'outcomes'>,
  factor: number,
  reach: number,
): AxisSpec[] =>
  [risk, reward].map((gaps, k) => {
    const typical = median(gaps, (gap) => (Math.abs(gap) > 1e-12 ? Math.abs(gap) : undefined)) ?? 1;
    const first = Math.floor(2 * Math.log10(typical * factor));
    const steps = range(first, first + 10).map((half) => (half % 2 ? 3 : 1) * 10 ** Math.floor(half / 2));
    return {
      domain: [-reach * typical, reach * typical],
      title: k ? 'Extra reward Δμ' : 'Extra risk Δσ',
      factor,
      linearWithin: typical / 2,
      clamp: true,
      ticks: [0, ...steps.flatMap((step) => [-step, step])],
      format: (gap) => (gap > 0 ? '+' : '') + formatShort(gap),
    };
  });

/** The key is in line with the upper title or, where that leaves too little room, above it. */
export function layOutUsers(frame: Frame, [x, y]: AxisSpec[], outcomeNames: string[]): Chart {
  const width = frame.width / frame.size - 1.2;
  const { line, right } = outcomeKey(outcomeNames, width).at(-1)!;
  const above = line || right + textWidth(`↑ ${y.title}`, 1) + 1 > width ? line + 1 : 0;
  return layOut(frame, x, y, { top: frame.size * (2.2 + 1.3 * above) });
}

interface UserPlotProps {
  chart: Chart;
  /** Each kind's name, and its share of the users. */
  kinds: { name: string; share: number }[];
  /** The kinds are the four cases, and not numbers of own items. */
  quadrants: boolean;
  /** By `Outcome`. */
  outcomeNames: string[];
  /** Without it, the figure lies over a canvas and its axes. */
  crowd?: Crowd;
}

/** Every user by reward and risk, with the share of each kind. */
export function UserPlot({ chart, kinds, quadrants, outcomeNames, crowd }: UserPlotProps) {
  const { frame, box } = chart;
  const key = outcomeKey(outcomeNames, box.right / frame.size);
  const said = kinds.map(({ name, share }) => `${name}${quadrants ? '' : ':'} ${formatShare(share)}`);
  const subject = quadrants ? 'extra risk and extra reward.' : 'extra hits and risk. Own items,';
  // More risk comes with more reward, which leaves the top left for these.
  const lines = ['Users by own items', ...said.filter((_, own) => kinds[own].share >= 0.005).slice(0, 8)];
  return (
    <Figure frame={frame} transparent={!crowd} description={`Every user by ${subject} ${said.join(', ')}.`}>
      <Plot chart={chart} axes={Boolean(crowd)}>
        {crowd && <CrowdMarks chart={chart} crowd={crowd} />}
        {quadrants && <Rule x={0} />}
        {quadrants && <Rule y={0} />}
        {quadrants ? (
          <Quadrants chart={chart} kinds={kinds} />
        ) : (
          lines.map((line, k) => (
            <Note key={line} x="left" y="top" dx={0.8} dy={1 + 1.3 * k} bold={!k} halo>
              {line}
            </Note>
          ))
        )}
        <Key entries={key} x="right" y="top" dy={0.8 - box.top / frame.size} anchor="end" />
      </Plot>
    </Figure>
  );
}

/** In reading order. */
const corners: (typeof cases)[number][] = [
  'personalized-dominates',
  'personalized-riskier',
  'popular-riskier',
  'popular-dominates',
];

/** Each case's share stands beside the upright axis, as the crowd's tails run into the corners. */
function Quadrants({ chart: { frame, box, x }, kinds }: Pick<UserPlotProps, 'chart' | 'kinds'>) {
  const width = (box.right - box.left) / frame.size;
  const middle = Math.max(8, Math.min(width - 8, (x(0) - box.left) / frame.size));
  const room = Math.min(middle, width - middle) - 0.7;
  const scale = Math.max(0.75, Math.min(0.92, room / max(kinds, ({ name }) => textWidth(name, 1))! - 0.01));
  return corners.map((corner, k) => {
    const { name, share } = kinds[cases.indexOf(corner)];
    const [dx, anchor] = k % 2 ? [middle + 0.7, 'start' as const] : [middle - 0.7, 'end' as const];
    const [y, dy] = k < 2 ? ['top' as const, 1.4] : ['bottom' as const, -2.6];
    const place = { x: 'left' as const, y, dx, anchor, halo: true };
    return (
      <g key={corner}>
        <Note {...place} dy={dy} bold scale={1.3}>
          {formatShare(share)}
        </Note>
        <Note {...place} dy={dy + 1.4} tone="muted" scale={scale} room={room}>
          {name}
        </Note>
      </g>
    );
  });
}
