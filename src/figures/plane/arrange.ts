import { sort } from 'd3';
import { optimumAt, rankingAt } from '../../core/portfolio/path';
import { solveLowerBranch } from '../../core/portfolio/solve';
import { contains, type Box, type Chart } from '../parts/chart';
import { boxAround, placeLabels, type Label, type Point } from '../parts/placeLabels';
import { fitText } from '../parts/textWidth';
import { itemMoments, type PlottedList } from './lists';
import { optimumRadius, spotOf } from './Optimum';
import { frontierLine, pointOf } from './plane';

/** A title without its year. */
export const shortTitle = (title: string) => title.replace(/\s*\(\d{4}\)\s*$/, '');

/** Beyond this many items in all, only ranks are written beside them. */
const mostTitles = 16;
/** In such a crowd, the items after these in each list are numbered only where there is room beside them. */
const majorRanks = 5;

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
  labelling: 'titles' | 'ranks' | 'none',
  stillB?: number,
) {
  const { frame, box } = chart;
  // A name right beside a rank would read as one label.
  const spaced = (own: Box) => ({
    ...own,
    left: own.left - frame.size / 2,
    right: own.right + frame.size / 2,
  });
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
  // Blend's items mostly lie on those of the other lists, which have named them already.
  const named = marks.filter(
    (mark, k) => !marks.slice(0, k).some((o) => o.title === mark.title && o.x === mark.x && o.y === mark.y),
  );
  const width = Math.min(frame.size * 11, (box.right - box.left) / 4);
  const titled = labelling === 'titles' && named.length <= mostTitles && width > frame.size * 5;
  const rankings = stillB === undefined ? undefined : lists.map(({ path }) => rankingAt(path, stillB));
  const rankOf = ({ owner, position }: (typeof marks)[number]) =>
    rankings?.[owner].indexOf(position) ?? position;
  const labels = sort(named, (mark) => rankOf(mark) >= majorRanks).map((mark): Label => {
    const { key, x, y, title, owner } = mark;
    const text = titled ? fitText(shortTitle(title), width, frame.size) : '';
    const { tone, mu } = lists[owner];
    const lead = String(rankings ? rankOf(mark) + 1 : mu.length);
    return { key, x, y, text, tone, lead, minor: named.length > mostTitles && rankOf(mark) >= majorRanks };
  });
  const obstacles = marks.map((mark) => boxAround(mark, frame.size * 0.42));
  const lines = curves.flatMap(({ upper }) => upper);
  // Optima that stay put keep room for their names before the items take it.
  const optima =
    stillB === undefined
      ? undefined
      : lists.map((list, k) => nameLabel(list, spotOf(chart, optimumAt(list.path, stillB), curves[k].upper)));
  const track = (optima ?? lines.filter((_, k) => k % 2 === 0)).map((point) =>
    boxAround(point, frame.size * optimumRadius),
  );
  const surroundings = { bounds: box, obstacles: [...obstacles, ...track], lines };
  const reserved = optima ? placeLabels(frame, optima, surroundings).map((label) => spaced(label.box)) : [];
  const placed =
    labelling === 'none'
      ? []
      : placeLabels(frame, labels, { ...surroundings, obstacles: [...surroundings.obstacles, ...reserved] });
  return {
    curves,
    marks,
    placed,
    lines,
    obstacles: [...obstacles, ...placed.map((label) => spaced(label.box))],
  };
}
