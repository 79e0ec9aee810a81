import { format, max, min, scaleLinear } from 'd3';
import type { Verdict } from '../../core/measures/gains';
import type { GainRow } from '../../core/onePage';
import { Figure } from '../parts/Figure';
import type { Frame, Tone } from '../parts/look';
import { fitText, textWidth } from '../parts/textWidth';
import { Shapes, type Shape } from './shapes';

export const verdictTones: Record<Verdict, Tone> = {
  personalize: 'personalized',
  popular: 'popular',
  unclear: 'muted',
};

/** In type sizes. */
export const rowHeight = 1.6;
const [headHeight, groupHeight, footHeight] = [1.7, 2, 3];

/** The middle of each row, in type sizes. */
export function rowPlaces(rows: GainRow[]): number[] {
  let y = headHeight - rowHeight / 2;
  return rows.map(({ group }, k) => (y += rowHeight + (k && group !== rows[k - 1].group ? groupHeight : 0)));
}

export const gainsHeight = (rows: GainRow[]): number => rowPlaces(rows).at(-1)! + rowHeight / 2 + footHeight;

/** One interval may be ten times the others, so the axis follows the gains, and a long interval runs off its end. */
function gainDomain(rows: GainRow[]): [number, number] {
  const estimates = rows.flatMap(({ estimate }) => estimate ?? []);
  const reach = 1.6 * Math.max(0.25, max(estimates, ({ gain }) => Math.abs(gain)) ?? 0);
  const low = Math.max(-reach, min(estimates, ({ interval }) => interval[0]) ?? -0.1);
  const high = Math.min(reach, max(estimates, ({ interval }) => interval[1]) ?? 0.1);
  return [Math.min(low, -high / 20), Math.max(high, -low / 20, 0.01)];
}

export function gainShapes(rows: GainRow[], width: number, size: number): Shape[] {
  const roomy = width > 40 * size;
  const widest = max(rows, ({ label }) => textWidth(label, size, true))!;
  const labelRoom = Math.min(Math.max(widest, 6 * size), width * (roomy ? 0.24 : 0.27));
  const usersEnd = labelRoom + (roomy ? 4.6 : 3.4) * size;
  const verdictStart = width - 5.8 * size;
  const amountEnd = roomy ? verdictStart - 1.4 * size : width;
  const x = scaleLinear(gainDomain(rows), [usersEnd + 1.6 * size, amountEnd - 5 * size]).clamp(true);
  const places = rowPlaces(rows).map((place) => place * size);
  const [top, bottom] = [headHeight * size, places.at(-1)! + (rowHeight / 2) * size];
  const small = { kind: 'text', tone: 'muted', scale: 0.9 } as const;
  const head = { ...small, y: 0.7 * size };
  const percent = (gain: number) => (gain ? `${format('+~r')(Number((100 * gain).toPrecision(6)))} %` : '0');

  const axes = x.ticks(Math.max(2, (x.range()[1] - x.range()[0]) / (7 * size))).flatMap((tick): Shape[] => [
    {
      kind: 'line',
      x: x(tick),
      y: top,
      toX: x(tick),
      toY: bottom,
      tone: tick ? 'grid' : 'muted',
      width: size / 13,
    },
    { ...small, x: x(tick), y: bottom + 0.8 * size, text: percent(tick), anchor: 'middle' },
  ]);
  const headings: Shape[] = [
    { ...head, x: usersEnd, text: 'Users', anchor: 'end' },
    { ...head, x: amountEnd, text: 'Gain', anchor: 'end' },
    ...(roomy ? [{ ...head, x: verdictStart, text: 'Verdict' }] : []),
    {
      ...small,
      x: roomy ? (x.range()[0] + x.range()[1]) / 2 : width / 2,
      y: bottom + 2.2 * size,
      text: 'Gain of personalizing over the popular list',
      anchor: 'middle',
    },
  ];
  const lines = rows.flatMap(({ group, label, users, verdict, amount, finding, estimate, segment }, k) => {
    const [y, tone, bold] = [places[k], verdictTones[verdict], !segment];
    const shapes: Shape[] = [
      { kind: 'text', x: 0, y, text: fitText(label, labelRoom, size, bold), bold },
      { kind: 'text', x: usersEnd, y, text: users, anchor: 'end', tone: 'muted' },
      roomy || amount
        ? { kind: 'text', x: amountEnd, y, text: amount, anchor: 'end', bold, tone: roomy ? 'text' : tone }
        : { ...small, x: amountEnd, y, text: finding, anchor: 'end' },
    ];
    if (roomy) shapes.push({ kind: 'text', x: verdictStart, y, text: finding, tone, bold });
    if (k && group !== rows[k - 1].group)
      shapes.push({
        kind: 'text',
        x: 0,
        y: y - 1.5 * size,
        text: fitText(group, width, size, true),
        bold: true,
      });
    if (estimate) {
      const [from, to] = estimate.interval.map(x);
      shapes.push({ kind: 'line', x: from, y, toX: to, toY: y, tone, width: size / 7 });
      if (estimate.interval[1] > x.domain()[1])
        shapes.push({ ...small, x: to + size / 8, y, text: '›', tone });
      if (estimate.interval[0] < x.domain()[0])
        shapes.push({ ...small, x: from - size / 8, y, text: '‹', tone, anchor: 'end' });
      shapes.push({ kind: 'mark', x: x(estimate.gain), y, tone, hollow: verdict === 'unclear' });
    }
    return shapes;
  });
  return [...axes, ...headings, ...lines];
}

/** Each group's gain over the popular list, with its interval and verdict. */
export function WhoGains({ frame, rows }: { frame: Frame; rows: GainRow[] }) {
  const said = rows.map(({ group, label, amount, finding }) =>
    `${group} ${label}: ${amount} ${finding}.`.trim(),
  );
  return (
    <Figure frame={frame} description={`The gain of personalizing over the popular list. ${said.join(' ')}`}>
      <Shapes frame={frame} shapes={gainShapes(rows, frame.width, frame.size)} />
    </Figure>
  );
}
