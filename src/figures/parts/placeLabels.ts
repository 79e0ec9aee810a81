import { range } from 'd3';
import { contains, type Box, type Chart } from './chart';
import { typedText } from './labelEdits';
import type { Frame, Tone } from './look';
import { fitText, textWidth } from './textWidth';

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
  /** Follows the lead, for a second thing at the same point. */
  twin?: { key: string; lead: string; tone: Tone };
  bold?: boolean;
  /** The radius of the mark at the point, in type sizes. */
  clearance?: number;
  /** Stands in for a text that finds no room. By default only the lead is left. */
  brief?: string;
  /** The text is cut to this many type sizes until all labels have a place, and then grows into the room that is left. */
  firstWidth?: number;
  /** The figure cannot be read without it, so it goes as far from its point as it must. */
  essential?: boolean;
  /** One of a crowd: it is left out rather than led far from its point. */
  minor?: boolean;
  /** It names a line or an area, and may do so from any of these points, the earlier the better. */
  anchors?: Point[];
  /** Whether a line joins it to its point. By default one does where the reader could be in doubt. */
  leader?: boolean;
}

export interface PlacedLabel extends Label {
  box: Box;
  /** The text before it was cut or retyped. */
  whole: string;
  /** The marks that it does not name. */
  others: Point[];
}

export const labelScale = 0.92;

/** Every digit counts as wide as a 0, so that labels hold still while ranks change. */
export const leadWidth = (lead: string | undefined, size: number): number =>
  lead ? textWidth(lead.replace(/\d/g, '0'), size, true) + size * 0.3 : 0;

export function labelWidth({ lead, twin, text, bold }: Label, size: number): number {
  const leads = leadWidth(lead, size) + leadWidth(twin?.lead, size);
  return text ? leads + textWidth(text, size, bold) : leads - size * 0.3;
}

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

export const gapBetween = (box: Box, { x, y }: Point): number =>
  Math.sqrt(Math.max(box.left - x, 0, x - box.right) ** 2 + Math.max(box.top - y, 0, y - box.bottom) ** 2);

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

type Spots = ReturnType<typeof spotsAt>;

const closeSpots = spotsAt([0, 0.9]);
const nearSpots = spotsAt([0, 0.9, 2, 3.3, 4.8, 6.5]);
const farSpots = spotsAt(range(8, 30, 1.5));

/** What a flaw counts for, against a type size of distance from the point. */
const costs = {
  onLine: 1.4,
  onLeader: 9,
  afterAnotherMark: 1.2,
  leaderOverObstacle: 2.5,
  leaderOverMark: 6,
  leadersCross: 4.5,
  laterAnchor: 0.12,
  textDropped: 3,
  textRegained: 1.7,
};

/** Points along the line that joins a label to its mark, from where it is clear of the mark. */
function alongLeader(label: Label, box: Box, size: number): Point[] {
  const end = nearestOn(box, label);
  const length = gapBetween(box, label);
  return range(((label.clearance ?? 0.4) + 0.3) * size, length - size * 0.1, size * 0.3).map((distance) => ({
    x: label.x + ((end.x - label.x) * distance) / length,
    y: label.y + ((end.y - label.y) * distance) / length,
  }));
}

export interface Surroundings {
  /** No label leaves this. */
  bounds: Box;
  /** No label covers these. */
  obstacles: Box[];
  /** Points along lines that labels would rather not cross. */
  lines?: Point[];
  /** Points along lines that no label crosses, but for an essential one that has no other place. */
  barriers?: Point[];
  /** Marks that a label could be taken to name, besides those of the labels being placed. */
  marks?: Point[];
  /** Labels that have their places already. */
  earlier?: PlacedLabel[];
}

type Placement = PlacedLabel & { cost: number };

/** The best spot for a label that costs less than `most`, among the labels that are `placed`. */
function bestSpot(
  label: Omit<PlacedLabel, 'box'>,
  size: number,
  spots: Spots,
  { bounds, obstacles, lines = [], barriers = [] }: Surroundings,
  placed: PlacedLabel[],
  most: number,
): Placement | undefined {
  const width = labelWidth(label, size);
  const height = size * 1.25;
  const far = size * (spots[spots.length - 1].distance + 3);
  const around = boxAround(label, far);
  const reach = { ...around, left: around.left - width, right: around.right + width };
  const boxes = [...obstacles, ...placed.map(({ box }) => box)].filter((box) => overlaps(box, reach));
  const [soft, hard, marks, leaders] = [
    lines,
    barriers,
    label.others,
    placed.flatMap((other) => alongLeader(other, other.box, size)),
  ].map((points) => points.filter(({ x, y }) => contains(reach, x, y)));

  let best: Placement | undefined;
  for (const { distance, dx, dy, cost } of spots) {
    if (cost >= (best?.cost ?? most)) break;
    if (label.leader === (distance === 0)) continue;
    const gap = ((label.clearance ?? 0.4) + 0.35 + distance) * size;
    const lean = (direction: number) => Math.max(-1, Math.min(1, direction * 2.7));
    const left = label.x + dx * gap + (width * (lean(dx) - 1)) / 2;
    const top = label.y + dy * gap + (height * (Math.abs(dx) < 0.5 ? lean(dy) - 1 : dy - 1)) / 2;
    const box = { left, top, right: left + width, bottom: top + height };
    if (left < bounds.left || top < bounds.top || box.right > bounds.right || box.bottom > bounds.bottom)
      continue;
    const spaced = { ...box, left: left - size * 0.22, right: box.right + size * 0.22 };
    const crosses = (line: Point[]) => line.some(({ x, y }) => contains(spaced, x, y));
    if (boxes.some((other) => overlaps(other, spaced)) || crosses(hard)) continue;

    // Right after another mark, it would be read as that one's name.
    const before = { ...box, left: left - size * 1.6, right: left };
    const misleading =
      !contains(before, label.x, label.y) && marks.some(({ x, y }) => contains(before, x, y));
    // There is no room for a leader at the nearest spots, so they must leave no doubt.
    const own = gapBetween(box, label);
    if (!distance && (misleading || marks.some((mark) => gapBetween(box, mark) < own + size * 0.2))) continue;

    const leader = distance ? alongLeader(label, box, size) : [];
    const passes = (points: Point[], within: number) =>
      leader.some((at) =>
        points.some(({ x, y }) => (x - at.x) ** 2 + (y - at.y) ** 2 < (within * size) ** 2),
      );
    const tangled = leader.some(({ x, y }) => boxes.some((other) => contains(other, x, y)));
    const overLabel = leader.some(({ x, y }) => placed.some((other) => contains(other.box, x, y)));
    const total =
      cost +
      (crosses(soft) ? costs.onLine : 0) +
      (overLabel || crosses(leaders) ? costs.onLeader : 0) +
      (misleading ? costs.afterAnotherMark : 0) +
      (tangled ? costs.leaderOverObstacle : 0) +
      (passes(marks, 0.45) ? costs.leaderOverMark : 0) +
      (passes(leaders, 0.22) ? costs.leadersCross : 0);
    if (total < (best?.cost ?? most)) best = { ...label, box, leader: distance > 0, cost: total };
  }
  return best;
}

/** In type sizes. A longer title would run across the plot. */
const grownWidths = [24, 19, 15, 12, 9];

/**
 * Places labels in order, each in the best free spot near its point. One with no room shrinks, or is left out, so no
 * two overlap. One without a leader is nearer to its own mark than to any other.
 */
export function placeLabels(frame: Frame, labels: Label[], surroundings: Surroundings): PlacedLabel[] {
  const size = frame.size * labelScale;
  const marked = labels.filter(({ anchors }) => !anchors);
  const placed = new Map<Label, Placement>();

  function find(label: Label, text: string, spots: Spots, around = surroundings, most = Infinity) {
    const others = [...marked.filter((other) => other !== label), ...(around.marks ?? [])];
    const rest = [...placed].flatMap(([other, placement]) => (other === label ? [] : [placement]));
    let best: Placement | undefined;
    for (const [k, { x, y }] of (label.anchors ?? [label]).entries()) {
      const delay = k * costs.laterAnchor;
      const candidate = { ...label, x, y, text, whole: label.text, others };
      const found = bestSpot(
        candidate,
        size,
        spots,
        around,
        [...(around.earlier ?? []), ...rest],
        (best?.cost ?? most) - delay,
      );
      if (found) best = { ...found, cost: found.cost + delay };
    }
    return best;
  }
  const spotsFor = ({ minor }: Label) => (minor ? closeSpots : nearSpots);
  const cut = ({ key, text, bold }: Label, width = Infinity) =>
    typedText(frame, key) ?? fitText(text, width * size, size, bold);

  for (const label of labels) {
    const brief = label.brief ?? (label.lead ? '' : undefined);
    const texts = [cut(label, label.firstWidth), ...(brief === undefined ? [] : [brief])];
    const open = { ...surroundings, barriers: [] };
    const tries: [Spots, Surroundings][] = [[spotsFor(label), surroundings]];
    if (label.essential) tries.push([farSpots, surroundings], [nearSpots, open], [farSpots, open]);
    let found: Placement | undefined;
    for (const [spots, around] of tries) for (const text of texts) found ??= find(label, text, spots, around);
    // Better a brief name by its mark than a full one across the plot.
    if (found && label.brief && found.cost > costs.textDropped)
      found = find(label, label.brief, nearSpots, surroundings, found.cost - costs.textDropped) ?? found;
    if (found) placed.set(label, found);
  }

  for (const [label, first] of placed) {
    if (label.firstWidth === undefined) continue;
    const longer = new Set(grownWidths.map((width) => cut(label, width)));
    const most = first.cost + (first.text ? costs.textRegained : costs.textDropped);
    let grown: Placement | undefined;
    for (const text of longer)
      if (textWidth(text, size) > textWidth(first.text, size))
        grown ??= find(label, text, spotsFor(label), surroundings, most);
    if (grown) placed.set(label, grown);
  }
  return [...placed.values()];
}

/** Points along the visible part of a line, too close together for a label to fit between them. */
export function evenlyAlong({ box, frame }: Chart, line: Point[]): Point[] {
  const step = frame.size * 0.45;
  const points = line.slice(0, 1);
  for (const next of line) {
    const last = points[points.length - 1];
    const length = Math.min(Math.hypot(next.x - last.x, next.y - last.y), frame.width + frame.height);
    const angle = Math.atan2(next.y - last.y, next.x - last.x);
    for (let far = step; far <= length; far += step)
      points.push({ x: last.x + far * Math.cos(angle), y: last.y + far * Math.sin(angle) });
  }
  return [...points, ...line.slice(-1)].filter(({ x, y }) => contains(box, x, y));
}
