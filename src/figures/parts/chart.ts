import { format, range, scaleLinear, scaleLog, scaleSymlog, ticks, type ScaleContinuousNumeric } from 'd3';
import type { Frame, Range } from './look';
import { textWidth } from './textWidth';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface AxisSpec {
  domain: Range;
  title?: string;
  log?: boolean;
  /** Makes it linear within about this value of 0, and logarithmic beyond. */
  linearWithin?: number;
  /** What lies beyond an end sits on it. */
  clamp?: boolean;
  /** The axis shows `offset + factor × value`. */
  offset?: number;
  factor?: number;
  /** Where to put ticks, as shown; by default at round values. */
  ticks?: number[];
  format?: (shown: number) => string;
  /** Its positions stand for names, so an author cannot set its limits. */
  categorical?: boolean;
}

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  title?: string;
  ticks: { at: number; label: string }[];
  /** As shown, if an author may set them. */
  limits?: Range;
  log?: boolean;
}

/** Where things go in a figure with two axes. The scales take values, not what the axes show. */
export interface Chart {
  frame: Frame;
  box: Box;
  x: Scale;
  y: Scale;
  axes: { x: Axis; y: Axis };
}

/** Three significant digits, without an exponent for everyday sizes. */
export const formatShort = (value: number): string =>
  format(value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e6) ? '.2~e' : ',.3~r')(value);

/** Powers of ten, with 2 and 5 where there is room; a short stretch of the axis gets evenly spaced ticks. */
function logTicks([from, to]: number[], count: number): number[] {
  const decades = Math.log10(to / from);
  const leading = count >= 3 * decades ? [1, 2, 5] : [1];
  const every = Math.max(1, Math.floor(decades / count));
  const powers = range(Math.floor(Math.log10(from)), Math.log10(to) + 1).filter(
    (power) => power % every === 0,
  );
  const within = (digits: number[]) =>
    powers
      .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
      .filter((tick) => tick >= from * (1 - 1e-9) && tick <= to * (1 + 1e-9));
  return [within(leading), within([1, 2, 5])].find(({ length }) => length > 1) ?? ticks(from, to, count);
}

function buildAxis(spec: AxisSpec, limits: Range | undefined, pixels: Range, room: number): [Scale, Axis] {
  const { offset = 0, factor = 1, log, linearWithin, clamp = false, title } = spec;
  const usable = limits && !spec.categorical && limits[0] < limits[1] && (!log || limits[0] > 0);
  const [from, to] = usable ? limits : spec.domain.map((value) => offset + factor * value);
  const scaleOver = (ends: number[], unit: number): Scale =>
    (log ? scaleLog() : linearWithin ? scaleSymlog().constant(linearWithin * unit) : scaleLinear())
      .domain(ends)
      .range(pixels)
      .clamp(clamp);
  const shown = scaleOver([from, to], factor);
  // One tick gives no scale.
  const count = !log && shown.ticks(room).length < 2 ? room + 1.5 : room;
  const values =
    spec.ticks?.filter((tick) => tick >= from && tick <= to) ??
    (log ? logTicks([from, to], count) : shown.ticks(count));
  const label = spec.format ?? (log ? formatShort : shown.tickFormat(count));
  const scale = scaleOver([(from - offset) / factor, (to - offset) / factor], 1);
  // Where logarithmic ticks on both sides of 0 crowd together, the earlier ones stay.
  const least = linearWithin ? Math.abs(pixels[1] - pixels[0]) / room / 2 : 0;
  const marks: Axis['ticks'] = [];
  for (const value of values)
    if (marks.every(({ at }) => Math.abs(at - shown(value)) >= least))
      marks.push({ at: shown(value), label: label(value) });
  return [scale, { title, ticks: marks, log, limits: spec.categorical ? undefined : [from, to] }];
}

/** Lays out two axes; `margins`, in pixels, replace those that the tick labels and titles call for. */
export function layOut(frame: Frame, xSpec: AxisSpec, ySpec: AxisSpec, margins: Partial<Box> = {}): Chart {
  const { width, height, size, limits } = frame;
  const top = margins.top ?? size * (ySpec.title ? 2.2 : 0.8);
  const bottom = height - (margins.bottom ?? size * (xSpec.title ? 3.3 : 1.9));
  const [y, yAxis] = buildAxis(ySpec, limits?.y, [bottom, top], Math.max(2, (bottom - top) / (size * 4)));
  const widest = Math.max(size, ...yAxis.ticks.map(({ label }) => textWidth(label, size)));
  const left = margins.left ?? widest + size * 0.8;
  const right = width - (margins.right ?? size * 1.2);
  const [x, xAxis] = buildAxis(xSpec, limits?.x, [left, right], Math.max(2, (right - left) / (size * 7)));
  return { frame, box: { left, top, right, bottom }, x, y, axes: { x: xAxis, y: yAxis } };
}

/** The span of some values, widened by a share on each side; a single value gets some room too. */
export function padded(values: number[], share = 0.08): Range {
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const room = high - low > 1e-9 ? (high - low) * share : Math.abs(high) * 0.1 || 0.1;
  return [low - room, high + room];
}

/** Attributes that tell the export which limits an axis has now. */
export const limitsOf = (name: 'x' | 'y', { limits, log }: Axis) => ({
  [`data-${name}-axis`]: limits?.map((limit) => Number(limit.toPrecision(3))).join(' '),
  [`data-${name}-log`]: log || undefined,
});

export const contains = (box: Box, x: number, y: number): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
