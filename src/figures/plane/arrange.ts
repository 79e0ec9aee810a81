import { sort } from 'd3';
import { shortTitle } from '../../core/data/titles';
import { optimumAt, rankingAt } from '../../core/portfolio/path';
import { solveLowerBranch } from '../../core/portfolio/solve';
import { contains, type Chart } from '../parts/chart';
import {
  boxAround,
  evenlyAlong,
  placeLabels,
  type Label,
  type PlacedLabel,
  type Point,
} from '../parts/placeLabels';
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

/** The items of some lists that are in view. */
export const itemMarks = (chart: Chart, lists: PlottedList[]) =>
  lists
    .flatMap((list, owner) =>
      itemMoments(list).map((moments, position) => ({
        ...list.items[position],
        ...pointOf(chart, moments),
        tone: list.tone,
        moments,
        owner,
        position,
      })),
    )
    .filter(({ x, y }) => contains(chart.box, x, y));

type ItemMark = ReturnType<typeof itemMarks>[number];

export const nameLabel = ({ name, tone }: Pick<PlottedList, 'name' | 'tone'>, { x, y }: Point): Label => ({
  key: name,
  x,
  y,
  text: name,
  tone,
  bold: true,
  essential: true,
  clearance: optimumRadius,
});

/** An item that two lists value alike is named once, with both its ranks. Without `stillB`, each keeps room for the longest rank. */
function itemLabels(
  { frame, box }: Chart,
  lists: PlottedList[],
  marks: ItemMark[],
  titles: boolean,
  stillB?: number,
) {
  const same = (one: ItemMark, other: ItemMark) =>
    one.title === other.title && one.x === other.x && one.y === other.y;
  const named = marks.filter((mark) => mark === marks.find((other) => same(mark, other)));
  const firstWidth = Math.min(10, (box.right - box.left) / 4 / frame.size);
  const crowded = named.length > mostTitles;
  // On a phone, the page's lists give the titles better.
  const titled = titles && !crowded && firstWidth > (frame.standalone ? 4.5 : 6.5);
  const rankings = stillB === undefined ? undefined : lists.map(({ path }) => rankingAt(path, stillB));
  const rankOf = ({ owner, position }: ItemMark) => rankings?.[owner].indexOf(position) ?? position;
  const leadOf = (mark: ItemMark) => String(rankings ? rankOf(mark) + 1 : lists[mark.owner].mu.length);
  return sort(named, (mark) => rankOf(mark) >= majorRanks).map((mark): Label => {
    const second = marks.find((other) => other.owner > mark.owner && same(mark, other));
    const twin = second && { key: second.key, lead: leadOf(second), tone: second.tone };
    const [text, minor] = [titled ? shortTitle(mark.title) : '', crowded && rankOf(mark) >= majorRanks];
    return { ...mark, text, lead: leadOf(mark), twin, clearance: twin && coveredRadius, firstWidth, minor };
  });
}

/** All that holds still while b moves. Labels keep off the frontiers, where the optima travel, or given `stillB` off the optima there. */
export function arrange(chart: Chart, lists: PlottedList[], labelling: ItemLabels, stillB?: number) {
  const { frame, box } = chart;
  const { size } = frame;
  const curves = lists.map((list) => {
    const lower = solveLowerBranch(list, list.path.longOnly);
    return { upper: frontierLine(chart, list.path), lower: lower ? frontierLine(chart, lower, -1) : [] };
  });
  const marks = itemMarks(chart, lists);
  const contours = stillB === undefined ? [] : contoursAt(chart, lists, stillB);
  const lines = [...curves.map(({ lower }) => evenlyAlong(chart, lower)), ...contours].flat();
  const barriers = curves.flatMap(({ upper }) => evenlyAlong(chart, upper));

  /** Places labels clear of the items, of the `earlier` labels and of an optimum at each of some places. */
  function place(labels: Label[], optima: Point[], earlier: PlacedLabel[], others: Point[] = marks) {
    const obstacles = [
      ...marks.map((mark) => boxAround(mark, size * 0.42)),
      ...optima.map((optimum) => boxAround(optimum, size * optimumRadius)),
      // A name right beside a rank would read as one label.
      ...earlier.map(({ box: own }) => ({ ...own, left: own.left - size / 2, right: own.right + size / 2 })),
    ];
    return placeLabels(frame, labels, { bounds: box, lines, barriers, obstacles, earlier, marks: others });
  }

  // Optima that stay put keep room for their names before the items take it.
  const names = lists.flatMap((list, k) =>
    stillB === undefined ? [] : nameLabel(list, spotOf(chart, optimumAt(list.path, stillB), curves[k].upper)),
  );
  const labels = labelling === 'none' ? [] : itemLabels(chart, lists, marks, labelling === 'titles', stillB);
  const items = labels.length
    ? place(labels, names.length ? names : barriers, place(names, names, []), names)
    : [];
  return { curves, marks, items, place };
}

/** Names the shaded area right of and below `apex`, from its corner. */
export function regionLabel({ box, frame: { size } }: Chart, apex: Point, { name }: PlottedList): Label[] {
  const anchors = [1, 2.5, 4]
    .map((up) => ({ x: box.right, y: box.bottom - up * size }))
    .filter(({ y }) => y > apex.y + size * 2);
  if (apex.x > box.right - size * 14 || !anchors.length) return [];
  const text = `dominated by ${name.toLowerCase()}`;
  return [{ key: 'dominated', text, ...anchors[0], anchors, tone: 'muted', clearance: 0.1, leader: false }];
}
