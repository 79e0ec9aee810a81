import { max, range, sum } from 'd3';
import { lineHeight } from '../parts/Lines';
import { wrapText } from '../parts/textWidth';
import type { CasePanel, PanelParts } from './casePanel';
import { panelTables } from './tables';

export const panelLetter = (index: number): string => `(${'abcd'[index]})`;

/** PDF sets text without kerning, which can take it this far past the right edge. */
const inset = 0.2;

const [columnGap, rowGap, partGap] = [3, 2, 0.8];

/** Panels of equal width in rows, with the parts of each row in line. All lengths are in type sizes. */
export function layOutPanels(panels: CasePanel[], parts: PanelParts, width: number) {
  const columns = Math.min(panels.length, panels.length === 3 && width >= 96 ? 3 : width >= 60 ? 2 : 1);
  const panelWidth = (width - inset + columnGap) / columns - columnGap;
  const beside = panelWidth >= 52 && (parts.history || parts.lists || parts.reasons);
  const tableWidth = beside ? Math.max(28, panelWidth * 0.44) : panelWidth;
  const plotWidth = beside ? panelWidth - tableWidth - 2 : panelWidth;

  const shown = panelTables.filter(({ name }) => parts[name]);

  const texts = panels.map(({ title, user, attributes, setting, note }, k) => {
    const about = [`User ${user}`, parts.attributes && attributes, setting].filter(Boolean).join(' · ');
    return {
      title: wrapText(panels.length > 1 ? `${panelLetter(k)} ${title}` : title, panelWidth, 1.1, true),
      about: wrapText(about, panelWidth, 0.92),
      note: wrapText(note, panelWidth, 0.92),
    };
  });

  const rows = range(0, panels.length, columns).map((first) => {
    const members = range(first, Math.min(first + columns, panels.length));
    const most = (measure: (k: number) => number) => max(members, measure) ?? 0;
    const heights = shown.map(
      ({ height }) => height(most((k) => panels[k].lists.personalized.length)) + partGap,
    );
    const head = most((k) => texts[k].title.length + texts[k].about.length) * lineHeight + 0.6;
    const least = parts.low ? 13.5 : Math.max(18, Math.min(27, plotWidth * 0.62));
    const plot = beside ? Math.max(least, sum(heights)) : least;
    const noteLines = most((k) => texts[k].note.length);
    const body = beside ? plot : plot + sum(heights);
    return { members, heights, head, plot, body, foot: noteLines && noteLines * lineHeight + partGap };
  });
  const height = sum(rows, ({ head, body, foot }) => head + body + foot + rowGap) - rowGap + 0.2;

  /** Where each panel and its parts go, once the plots have shared out any height beyond the least. */
  function places(available: number) {
    const spare = Math.max(0, available - height) / rows.length;
    let next = 0;
    return rows.flatMap(({ members, heights, head, plot, body, foot }) => {
      const y = next;
      next += head + body + spare + foot + rowGap;
      const top = beside ? head : head + plot + spare + partGap;
      return members.map((k, column) => ({
        x: column * (panelWidth + columnGap),
        y,
        text: texts[k],
        plot: { y: head, width: plotWidth, height: plot + spare },
        tables: shown.map(({ draw }, j) => ({
          draw,
          x: panelWidth - tableWidth,
          y: top + sum(heights.slice(0, j)),
          width: tableWidth,
        })),
        noteY: head + body + spare + partGap,
      }));
    });
  }
  return { height, places };
}

export type PanelPlace = ReturnType<ReturnType<typeof layOutPanels>['places']>[number];
