import { sort } from 'd3';
import { shortTitle } from '../../core/data/titles';
import { optimumAt, rankingAt } from '../../core/portfolio/path';
import { solveLowerBranch } from '../../core/portfolio/solve';
import { contains, type Box, type Chart } from '../parts/chart';
import {
  boxAround,
  evenlyAlong,
  placeLabels,
  type Label,
  type PlacedLabel,
  type Point,
} from '../parts/placeLabels';
import { lineLabels } from './lineNames';
import { itemMoments, type PlottedList } from './lists';
import { optimumRadius, spotOf } from './Optimum';
import { contoursAt, frontierLine, pointOf } from './plane';

export type ItemLabels = 'titles' | 'ranks' | 'none';

/** Beyond this many items in all, only ranks are written beside them. */
const mostTitles = 16;
/** In such a crowd, the items after these in each list are numbered only where there is room beside them. */
const majorRanks = 5;

/** In type sizes. A mark that one of another list would hide is drawn this large, and shows around it. */
export const coveredRadius = 0.58;

export const nameLabel = ({ name, tone }: PlottedList, { x, y }: Point): Label => ({
  key: name,
  x,
  y,
  text: name,
  tone,
  bold: true,
  essential: true,
  clearance: optimumRadius,
});

/** All that holds still while b moves. Labels keep off the frontiers, where the optima travel, or given `stillB` off the optima there. */
export function arrange(
  chart: Chart,
  lists: PlottedList[],
  labelling: ItemLabels | undefined,
  stillB?: number,
) {
  const { frame, box } = chart;
  const { size } = frame;
  const curves = lists.map((list) => {
    const lower = solveLowerBranch(list, list.path.longOnly);
    return { upper: frontierLine(chart, list.path), lower: lower ? frontierLine(chart, lower, -1) : [] };
  });
  const marks = lists
    .flatMap((list, owner) =>
      itemMoments(list).map((moments, position) => ({
        tone: list.tone,
        ...list.items[position],
        ...pointOf(chart, moments),
        owner,
        position,
      })),
    )
    .filter(({ x, y }) => contains(box, x, y));
  if (!labelling) return { curves, marks };

  // An item that two lists value alike is named once, with both its ranks.
  const same = (one: (typeof marks)[number], other: typeof one) =>
    one.title === other.title && one.x === other.x && one.y === other.y;
  const named = marks.filter((mark, k) => !marks.slice(0, k).some((other) => same(mark, other)));
  const firstWidth = Math.min(10, (box.right - box.left) / 4 / size);
  // On a phone, the page's lists give the titles better.
  const titled =
    labelling === 'titles' && named.length <= mostTitles && firstWidth > (frame.standalone ? 4.5 : 6.5);
  const rankings = stillB === undefined ? undefined : lists.map(({ path }) => rankingAt(path, stillB));
  const rankOf = ({ owner, position }: (typeof marks)[number]) =>
    rankings?.[owner].indexOf(position) ?? position;
  const labels = sort(named, (mark) => rankOf(mark) >= majorRanks).map((mark): Label => {
    const { key, x, y, title, owner } = mark;
    const text = titled ? shortTitle(title) : '';
    const leadOf = (one: typeof mark) => String(rankings ? rankOf(one) + 1 : lists[one.owner].mu.length);
    const second = marks.find((other) => other.owner > owner && same(mark, other));
    const twin = second && { key: second.key, lead: leadOf(second), tone: second.tone };
    const minor = named.length > mostTitles && rankOf(mark) >= majorRanks;
    return {
      key,
      x,
      y,
      text,
      tone: lists[owner].tone,
      lead: leadOf(mark),
      twin,
      clearance: twin && coveredRadius,
      firstWidth,
      minor,
    };
  });

  const [uppers, lowers] = (['upper', 'lower'] as const).map((branch) =>
    curves.map((curve) => evenlyAlong(chart, curve[branch])),
  );
  const contours = stillB === undefined ? [] : contoursAt(chart, lists, stillB);
  const obstacles = marks.map((mark) => boxAround(mark, size * 0.42));
  const base = { bounds: box, lines: [...lowers, ...contours].flat(), barriers: uppers.flat() };
  // Optima that stay put keep room for their names before the items take it.
  const optima =
    stillB === undefined
      ? []
      : lists.map((list, k) => nameLabel(list, spotOf(chart, optimumAt(list.path, stillB), curves[k].upper)));
  const track = (optima.length ? optima : base.barriers).map((point) =>
    boxAround(point, size * optimumRadius),
  );
  // A name right beside a rank would read as one label.
  const roomOf = ({ box: own }: PlacedLabel): Box => ({
    ...own,
    left: own.left - size / 2,
    right: own.right + size / 2,
  });
  const names = placeLabels(frame, optima, { ...base, obstacles: [...obstacles, ...track], marks });
  const placed = placeLabels(frame, labelling === 'none' ? [] : labels, {
    ...base,
    obstacles: [...obstacles, ...track, ...names.map(roomOf)],
    earlier: names,
    marks: optima,
  });
  const taken = [...obstacles, ...placed.map(roomOf)];
  return { curves, marks, labelled: { placed, taken, uppers, lowers } };
}

export type Arrangement = ReturnType<typeof arrange>;

/** A plot of at least this width and height, in type sizes, has room to name its lines beside them. */
const roomy = [42, 20];

/** The labels that follow b: the optima's `names`, then those of the lines and of the `region`, among the items' labels. */
export function arrangeAt(
  chart: Chart,
  { marks, labelled }: Arrangement,
  names: Label[],
  contours: Point[][],
  region: Label[],
) {
  const { frame, box } = chart;
  if (!labelled) return undefined;
  const { placed, taken, uppers, lowers } = labelled;
  const lines = { upper: uppers, lower: lowers, contour: contours };
  const beside = box.right - box.left > roomy[0] * frame.size && box.bottom - box.top > roomy[1] * frame.size;
  const labels = [...names, ...(beside ? lineLabels(frame, lines, [...marks, ...names]) : []), ...region];
  const moving = placeLabels(frame, labels, {
    bounds: box,
    obstacles: [...taken, ...names.map((spot) => boxAround(spot, frame.size * optimumRadius))],
    lines: [...lowers, ...contours].flat(),
    barriers: uppers.flat(),
    earlier: placed,
    marks,
  });
  return {
    lines,
    labels: [...placed.map((label) => ({ ...label, others: [...label.others, ...names] })), ...moving],
  };
}
