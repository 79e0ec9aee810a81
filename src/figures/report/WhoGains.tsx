import { max, min } from 'd3';
import type { Segment } from '../../core/data/segments';
import type { Verdict } from '../../core/measures/gains';
import type { Gain } from '../../core/measures/statistics';
import { percentFormat } from '../../core/numbers';
import type { Frame, Tone } from '../parts/look';
import { Dot, layOutRows, Line, Note, Plot, Rule } from '../parts/marks';
import { textWidth } from '../parts/textWidth';

/** A row of "Who gains?", ready to draw. Gains are fractions of the popular list's score. */
export interface GainRow {
  /** None for the row of all users. */
  segment?: Segment;
  /** The heading that it stands under. */
  group: string;
  label: string;
  users: string;
  verdict: Verdict;
  /** The gain and the verdict in words. */
  amount: string;
  finding: string;
  /** None where there is too little to judge. */
  estimate?: Gain;
}

export const verdictTones: Record<Verdict, Tone> = {
  personalize: 'personalized',
  popular: 'popular',
  unclear: 'muted',
};

/** One interval may be ten times the others, so the axis follows the gains, and a long interval runs off its end. */
function gainDomain(rows: GainRow[]): [number, number] {
  const estimates = rows.flatMap(({ estimate }) => estimate ?? []);
  const reach = 1.6 * Math.max(0.25, max(estimates, ({ gain }) => Math.abs(gain)) ?? 0);
  const low = Math.max(-reach, min(estimates, ({ interval }) => interval[0]) ?? -0.1);
  const high = Math.min(reach, max(estimates, ({ interval }) => interval[1]) ?? 0.1);
  return [Math.min(low, -high / 20), Math.max(high, -low / 20, 0.01)];
}

/** In type sizes. */
const [rowHeight, top, bottom] = [1.6, 1.7, 3.3];

const startsGroup = (rows: GainRow[], k: number) => k > 0 && rows[k].group !== rows[k - 1].group;

/** The middle of each row, in rows. A group's heading takes a little more than one. */
function rowPlaces(rows: GainRow[]): number[] {
  let y = -0.5;
  return rows.map((_, k) => (y += startsGroup(rows, k) ? 2.25 : 1));
}

export const gainsHeight = (rows: GainRow[]): number =>
  top + (rowPlaces(rows).at(-1)! + 0.5) * rowHeight + bottom;

export function layOutGains(frame: Frame, rows: GainRow[]) {
  const width = frame.width / frame.size;
  const roomy = width > 40;
  const labelRoom = Math.min(
    Math.max(6, ...rows.map(({ label }) => textWidth(label, 1, true))),
    width * (roomy ? 0.24 : 0.27),
  );
  const places = rowPlaces(rows);
  const x = { domain: gainDomain(rows), title: 'Gain over the popular list', format: percentFormat('+~%') };
  const chart = layOutRows(frame, x, places.at(-1)! + 0.5, {
    left: labelRoom + (roomy ? 6.2 : 5),
    right: roomy ? 12.2 : 5,
    top,
    bottom,
  });
  return { chart, places, labelRoom, roomy };
}

/** Each group's gain over the popular list, with its interval and verdict. */
export function WhoGains({ frame, rows }: { frame: Frame; rows: GainRow[] }) {
  const { chart, places, labelRoom, roomy } = layOutGains(frame, rows);
  const [low, high] = chart.x.domain();
  const columns = [
    { title: 'Users', place: { x: 'left', dx: -1.6, anchor: 'end' } },
    { title: 'Gain', place: { x: 'right', dx: 5, anchor: 'end' } },
    { title: 'Verdict', place: { x: 'end', dx: -5.8 } },
  ] as const;
  const shown = columns.slice(0, roomy ? 3 : 2);
  const said = rows.map(({ group, label, amount, finding }) =>
    `${group} ${label}: ${amount} ${finding}.`.trim(),
  );
  return (
    <Plot chart={chart} description={`The gain of personalizing over the popular list. ${said.join(' ')}`}>
      <Rule x={0} />
      {shown.map(({ title, place }) => (
        <Note key={title} {...place} y="top" dy={-1} tone="muted">
          {title}
        </Note>
      ))}
      {rows.map(({ group, label, users, verdict, amount, finding, estimate, segment }, k) => {
        const [y, tone] = [places[k], verdictTones[verdict]];
        const text = { y, scale: 1, bold: !segment };
        const cells = [users, amount || (roomy ? '' : finding), finding];
        const tones = ['muted', roomy ? 'text' : tone, tone] as const;
        const [from = 0, to = 0] = estimate?.interval ?? [];
        return (
          <g key={k}>
            {startsGroup(rows, k) && (
              <Note {...text} x="start" dy={-1.5} bold room={frame.width / frame.size}>
                {group}
              </Note>
            )}
            <Note {...text} x="start" room={labelRoom}>
              {label}
            </Note>
            {shown.map(({ title, place }, j) => (
              <Note key={title} {...text} {...place} bold={j > 0 && !segment} tone={tones[j]}>
                {cells[j]}
              </Note>
            ))}
            {estimate && (
              <>
                <Line
                  points={[Math.max(low, from), Math.min(high, to)].map((x) => [x, y])}
                  tone={tone}
                  weight={1.9}
                />
                <Note x="left" y={y} dx={-0.15} anchor="end" tone={tone}>
                  {from < low ? '‹' : ''}
                </Note>
                <Note x="right" y={y} dx={0.15} tone={tone}>
                  {to > high ? '›' : ''}
                </Note>
                <Dot x={estimate.gain} y={y} tone={tone} hollow={verdict === 'unclear'} />
              </>
            )}
          </g>
        );
      })}
    </Plot>
  );
}
