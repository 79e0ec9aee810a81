import { range } from 'd3';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { toPdf } from '../../figures/file/pdf';
import { At, lineHeight, Lines } from '../../figures/parts/Lines';
import { palettes, type Frame, type Tone } from '../../figures/parts/look';
import { wrapText } from '../../figures/parts/textWidth';
import { headlineTone, printedRows, printFrame, type FigureBlock, type OnePage } from './onePage';

/** A4, in mm. */
const paper = { width: 210, height: 297, margin: 16 };
/** Figures round to hundredths, so the page is laid out in points. */
const points = (millimetres: number) => (millimetres * 72) / 25.4;

/** The page from top to bottom, in type of `size` points. Each piece is drawn only for the size that is chosen. */
function layOut(page: OnePage, size: number) {
  const frame: Frame = {
    width: points(paper.width - 2 * paper.margin),
    height: 0,
    size,
    palette: palettes.light,
  };
  const pieces: { x: number; y: number; draw: () => ReactNode }[] = [];
  let y = 0;

  function write(
    words: string,
    before: number,
    look: { scale?: number; bold?: boolean; tone?: Tone } = {},
    x = 0,
    width = frame.width,
  ) {
    const own = { ...frame, size: size * (look.scale ?? 1) };
    const lines = wrapText(words.replaceAll(' %', '\u2060%'), width, own.size, look.bold).map((line) =>
      line.replaceAll('\u2060', ' '),
    );
    pieces.push({
      x,
      y: y + before * size,
      draw: () => <Lines frame={own} lines={lines} y={0} tone={look.tone} bold={look.bold} />,
    });
    y += before * size + lines.length * lineHeight * own.size;
  }

  function draw(figures: FigureBlock[]) {
    const [top, step] = [y + 0.6 * size, (frame.width + size) / figures.length];
    const ends = figures.map((figure, k) => {
      const own = printFrame(figure, step - size, 0.85 * size);
      pieces.push({ x: k * step, y: top, draw: () => figure.draw(own) });
      y = top + own.height;
      write(figure.caption ?? '', 0, { scale: 0.77, tone: 'muted' }, k * step, own.width);
      return y;
    });
    y = Math.max(...ends);
  }

  write(page.title, 0, { tone: 'muted' });
  page.parts.forEach((part, k) => {
    if (!k) write(part.heading, 0.2, { scale: 1.7, bold: true, tone: headlineTone(part) });
    else if (part.heading) write(part.heading, 0.8, { bold: true, scale: 1.1 });
    for (const row of printedRows(part.blocks)) {
      if (Array.isArray(row)) draw(row);
      else if (row.kind === 'table') {
        const { columns, rows } = row.table(false);
        const step = frame.width / columns.length;
        [columns, ...rows].forEach((cells, line) => {
          const top = y;
          y = Math.max(
            ...cells.map(
              (cell, column) => (
                (y = top),
                write(String(cell), 0.1, { scale: 0.85, bold: !line }, column * step, step - size),
                y
              ),
            ),
          );
        });
      } else if (row.role === 'heading') write(row.text, 0.8, { bold: true, scale: 1.1 });
      else write(row.text, 0.3, row.role === 'aside' ? { scale: 0.82, tone: 'muted' } : {});
    }
  });
  return { pieces, height: y };
}

/** The report on one sheet of A4, in the largest type up to 10.5 pt that fits. */
export function reportPdf(page: OnePage): Promise<Uint8Array<ArrayBuffer>> {
  const size =
    range(10.5, 5, -0.25).find(
      (each) => layOut(page, each).height <= points(paper.height - 2 * paper.margin),
    ) ?? 5;
  const margin = points(paper.margin);
  const markup = renderToStaticMarkup(
    <svg viewBox={`0 0 ${points(paper.width)} ${points(paper.height)}`}>
      {layOut(page, size).pieces.map(({ x, y, draw }, k) => (
        <At key={k} x={margin + x} y={margin + y}>
          {draw()}
        </At>
      ))}
    </svg>,
  );
  return toPdf(markup, { ...paper, title: page.title, otherwise: 'HTML' });
}
