import { optimumAt } from '../../core/portfolio/path';
import { solveLowerBranch } from '../../core/portfolio/solve';
import { contains, type Chart } from '../parts/chart';
import { boxAround, placeLabels, type Label } from '../parts/placeLabels';
import { fitText } from '../parts/textWidth';
import { itemMoments, type PlottedList } from './lists';
import { optimumRadius, spotOf } from './Optimum';
import { frontierLine, pointOf } from './plane';

/** A title without its year. */
export const shortTitle = (title: string) => title.replace(/\s*\(\d{4}\)\s*$/, '');

/** Beyond this many items in all, only ranks are written beside them. */
const mostTitles = 16;

/** All that holds still while b moves. Labels keep off the frontiers, where the optima travel, or given `stillB` off the optima there. */
export function arrange(
  chart: Chart,
  lists: PlottedList[],
  labelling: 'titles' | 'ranks' | 'none',
  stillB?: number,
) {
  const { frame, box } = chart;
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
  const labels = named.map(({ key, x, y, title, owner }): Label => {
    const text = titled ? fitText(shortTitle(title), width, frame.size) : '';
    return { key, x, y, text, tone: lists[owner].tone, lead: String(lists[owner].mu.length) };
  });
  const obstacles = marks.map((mark) => boxAround(mark, frame.size * 0.42));
  const lines = curves.flatMap(({ upper }) => upper);
  const rings =
    stillB === undefined
      ? lines.filter((_, k) => k % 2 === 0)
      : lists.map(({ path }, k) => spotOf(chart, optimumAt(path, stillB), curves[k].upper));
  const track = rings.map((point) => boxAround(point, frame.size * optimumRadius));
  const surroundings = { bounds: box, obstacles: [...obstacles, ...track], lines };
  const placed = labelling === 'none' ? [] : placeLabels(frame, labels, surroundings);
  // A name right beside a rank would read as one label.
  const boxes = placed.map(({ box: own }) => ({
    ...own,
    left: own.left - frame.size / 2,
    right: own.right + frame.size / 2,
  }));
  return { curves, marks, placed, lines, obstacles: [...obstacles, ...boxes] };
}
