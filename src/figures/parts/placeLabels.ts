import { range } from 'd3';
import type { Box } from './chart';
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
const spots = [0, 0.9, 2, 3.3, 4.8, 6.5]
  .flatMap((distance) =>
    range(16).map((step) => {
      const [dx, dy] = [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)];
      return { distance, dx, dy, cost: distance + 0.25 * (1 - dx) + 0.4 * Math.abs(dy) };
    }),
  )
  .sort((a, b) => a.cost - b.cost);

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
  taken: Box[],
  { bounds, lines = [] }: Surroundings,
): Box | undefined {
  const width = leadWidth(label, size) + textWidth(label.text, size, label.bold);
  const height = size * 1.25;
  const reach = boxAround(label, width + size * 9);
  const near = taken.filter((box) => overlaps(box, reach));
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
    const end = nearestOn(box, label);
    const leader = [0.4, 0.6, 0.8].map((t) =>
      boxAround({ x: label.x + t * (end.x - label.x), y: label.y + t * (end.y - label.y) }, 0),
    );
    const tangled = distance > 0 && near.some((other) => leader.some((point) => overlaps(other, point)));
    const crossed = lines.some(({ x, y }) => x > left && x < box.right && y > top && y < box.bottom);
    const total = cost + (crossed ? 1.6 : 0) + (tangled ? 2.5 : 0);
    if (!best || total < best.cost) best = { box, cost: total };
  }
  return best?.box;
}

/**
 * Places labels in order, each in the best free spot near its point. One with no room shrinks to its lead, or
 * is left out, so no two ever overlap. The frame's own moves are applied last.
 */
export function placeLabels(frame: Frame, labels: Label[], surroundings: Surroundings): PlacedLabel[] {
  const size = frame.size * labelScale;
  const taken = [...surroundings.obstacles];
  return labels.flatMap((full) => {
    const change = frame.labels?.[full.key];
    if (change === 'hidden') return [];
    for (const label of full.lead ? [full, { ...full, text: '' }] : [full]) {
      const box = bestBox(label, size, taken, surroundings);
      if (!box) continue;
      taken.push(box);
      const [dx, dy] = change ? [change.dx * frame.size, change.dy * frame.size] : [0, 0];
      return [
        {
          ...label,
          box: { left: box.left + dx, right: box.right + dx, top: box.top + dy, bottom: box.bottom + dy },
        },
      ];
    }
    return [];
  });
}
