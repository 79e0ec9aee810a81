import { range } from 'd3';
import { contains, type Box } from './chart';
import type { Frame, Tone } from './look';
import { textWidth } from './textWidth';

export interface Point {
  x: number;
  y: number;
}

/** A text that names the point (x, y). */
export interface Label extends Point {
  key: string;
  text: string;
  /** A short bold text in front, such as a rank. */
  lead?: string;
  tone: Tone;
  bold?: boolean;
  /** The radius of the mark at the point, in type sizes. */
  clearance?: number;
  /** Stands in for a text that finds no room. By default only the lead is left. */
  brief?: string;
  /** The figure cannot be read without it, so it goes as far from its point as it must. */
  essential?: boolean;
  /** One of a crowd: it is left out rather than led far from its point. */
  minor?: boolean;
}

export interface PlacedLabel extends Label {
  box: Box;
}

export const labelScale = 0.92;

/** Every digit counts as wide as a 0, so that labels hold still while ranks change. */
export const leadWidth = ({ lead }: Label, size: number): number =>
  lead ? textWidth(lead.replace(/\d/g, '0'), size, true) + size * 0.3 : 0;

export const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const boxAround = ({ x, y }: Point, radius: number): Box => ({
  left: x - radius,
  right: x + radius,
  top: y - radius,
  bottom: y + radius,
});

/** The point of a box that is nearest to `point`. */
export const nearestOn = (box: Box, { x, y }: Point): Point => ({
  x: Math.max(box.left, Math.min(box.right, x)),
  y: Math.max(box.top, Math.min(box.bottom, y)),
});

/** Spots around a point, the most natural first: near before far, and to the right before elsewhere. */
const spotsAt = (distances: number[]) =>
  distances
    .flatMap((distance) =>
      range(16).map((step) => {
        const [dx, dy] = [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)];
        return { distance, dx, dy, cost: distance + 0.25 * (1 - dx) + 0.4 * Math.abs(dy) };
      }),
    )
    .sort((a, b) => a.cost - b.cost);

const closeSpots = spotsAt([0, 0.9]);
const nearSpots = spotsAt([0, 0.9, 2, 3.3, 4.8, 6.5]);
const farSpots = spotsAt(range(8, 30, 1.5));

/** Points along the line that joins a label to its mark, from where it is clear of the mark. */
function alongLeader(label: Label, box: Box, size: number): Point[] {
  const end = nearestOn(box, label);
  const length = Math.hypot(end.x - label.x, end.y - label.y);
  return range(((label.clearance ?? 0.4) + 0.5) * size, length - size * 0.1, size * 0.4).map((distance) => ({
    x: label.x + ((end.x - label.x) * distance) / length,
    y: label.y + ((end.y - label.y) * distance) / length,
  }));
}

interface Surroundings {
  /** No label leaves this. */
  bounds: Box;
  /** No label covers these. */
  obstacles: Box[];
  /** Points along lines that labels would rather not cross. */
  lines?: Point[];
}

function bestBox(
  label: Label,
  size: number,
  spots: typeof nearSpots,
  { bounds, obstacles, lines = [] }: Surroundings,
  { leaders, points }: Record<'leaders' | 'points', Point[]>,
): Box | undefined {
  const width = leadWidth(label, size) + textWidth(label.text, size, label.bold);
  const height = size * 1.25;
  const reach = boxAround(label, width + size * (spots[spots.length - 1].distance + 2.5));
  const near = obstacles.filter((box) => overlaps(box, reach));
  let best: { box: Box; cost: number } | undefined;
  for (const { distance, dx, dy, cost } of spots) {
    if (best && cost >= best.cost) break;
    const gap = ((label.clearance ?? 0.4) + 0.35 + distance) * size;
    const lean = (direction: number) => Math.max(-1, Math.min(1, direction * 2.7));
    const left = label.x + dx * gap + (width * (lean(dx) - 1)) / 2;
    const top = label.y + dy * gap + (height * (Math.abs(dx) < 0.5 ? lean(dy) - 1 : dy - 1)) / 2;
    const box = { left, top, right: left + width, bottom: top + height };
    if (left < bounds.left || top < bounds.top || box.right > bounds.right || box.bottom > bounds.bottom)
      continue;
    const spaced = { ...box, left: left - size * 0.2, right: box.right + size * 0.2 };
    if (near.some((other) => overlaps(other, spaced))) continue;
    const tangled = alongLeader(label, box, size).some(({ x, y }) =>
      near.some((other) => contains(other, x, y)),
    );
    const crosses = (line: Point[]) => line.some(({ x, y }) => contains(box, x, y));
    // Right after another mark, it would be read as that one's name.
    const before = { ...box, left: left - size * 1.6, right: left };
    const misleading =
      !contains(before, label.x, label.y) && points.some(({ x, y }) => contains(before, x, y));
    const total =
      cost +
      (crosses(lines) ? 2.6 : 0) +
      (tangled ? 2.5 : 0) +
      (misleading ? 2 : 0) +
      (crosses(leaders) ? 4 : 0);
    if (!best || total < best.cost) best = { box, cost: total };
  }
  return best?.box;
}

/** Places labels in order, each in the best free spot near its point. One with no room shrinks, or is left out, so no two overlap. */
export function placeLabels(frame: Frame, labels: Label[], surroundings: Surroundings): PlacedLabel[] {
  const size = frame.size * labelScale;
  const taken = [...surroundings.obstacles];
  const leaders: Point[] = [];
  return labels.flatMap((full) => {
    const brief = full.brief ?? (full.lead ? '' : undefined);
    const forms = brief === undefined ? [full] : [full, { ...full, text: brief }];
    for (const spots of full.essential ? [nearSpots, farSpots] : [full.minor ? closeSpots : nearSpots]) {
      for (const label of forms) {
        const box = bestBox(
          label,
          size,
          spots,
          { ...surroundings, obstacles: taken },
          { leaders, points: labels },
        );
        if (!box) continue;
        taken.push(box);
        leaders.push(...alongLeader(label, box, size));
        return [{ ...label, box }];
      }
    }
    return [];
  });
}

/** A label's box as the author wants it: moved, though never out of the figure, or hidden. */
export function adjusted(frame: Frame, key: string, box: Box): Box | undefined {
  const change = frame.labels?.[scoped(frame, key)];
  if (!change) return box;
  if (change === 'hidden') return undefined;
  const dx = Math.max(-box.left, Math.min(frame.width - box.right, change.dx * frame.size));
  const dy = Math.max(-box.top, Math.min(frame.height - box.bottom, change.dy * frame.size));
  return { left: box.left + dx, right: box.right + dx, top: box.top + dy, bottom: box.bottom + dy };
}

export const scoped = ({ scope = '' }: Frame, key: string): string => scope + key;
