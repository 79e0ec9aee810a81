import { range } from 'd3';
import type { jsPDF } from 'jspdf';
import type { OnePage } from '../../core/onePage';
import { makePdf } from '../file/pdfDocument';
import { fontName, palettes, type Tone } from '../parts/look';
import { wrapText } from '../parts/textWidth';
import type { Shape } from './shapes';
import { gainShapes, gainsHeight, verdictTones } from './WhoGains';

/** A4, in mm. */
const paper = { width: 210, height: 297, margin: 17 };
const pointsPerMillimetre = 72 / 25.4;

/** The page from top to bottom, in type of `size` mm. */
function layOut(page: OnePage, size: number): { shapes: Shape[]; height: number; size: number } {
  const width = paper.width - 2 * paper.margin;
  const shapes: Shape[] = [];
  let y = 0;
  function write(text: string, before: number, look: { scale?: number; bold?: boolean; tone?: Tone } = {}) {
    const own = size * (look.scale ?? 1);
    y += before * size;
    for (const line of wrapText(text.replaceAll(' %', '\u2060%'), width, own, look.bold)) {
      shapes.push({ kind: 'text', x: 0, y: y + 0.7 * own, text: line.replaceAll('\u2060', ' '), ...look });
      y += (own > 1.5 * size ? 1.25 : 1.42) * own;
    }
  }
  write(page.title, 0, { tone: 'muted' });
  const tone = page.verdict === 'unclear' ? 'text' : verdictTones[page.verdict];
  write(page.headline, 0.4, { scale: 1.75, bold: true, tone });
  for (const { heading, paragraphs, figure, small } of page.parts) {
    if (heading) write(heading, 1, { bold: true, scale: small ? 0.95 : 1.15 });
    for (const text of paragraphs)
      write(text, heading ? 0.15 : 0.6, small ? { scale: 0.85, tone: 'muted' } : {});
    if (!figure) continue;
    const [type, top] = [0.85 * size, y + 0.4 * size];
    for (const shape of gainShapes(figure.rows, width, type)) {
      const moved = { ...shape, y: shape.y + top };
      if (moved.kind === 'text') moved.scale = 0.85 * (moved.scale ?? 1);
      if (moved.kind === 'line') moved.toY += top;
      shapes.push(moved);
    }
    y = top + gainsHeight(figure.rows) * type;
    write(figure.note, 0.1, { scale: 0.77, tone: 'muted' });
  }
  write(page.footer, 1, { scale: 0.77, tone: 'muted' });
  return { shapes, height: y, size };
}

const printable = (text: string) => text.replace(/[\p{Cc}\p{Cs}]/gu, ' ').normalize();

function paint(pdf: jsPDF, shape: Shape, size: number): void {
  const colour = palettes.light[shape.tone ?? 'text'];
  const [x, y] = [shape.x + paper.margin, shape.y + paper.margin];
  if (shape.kind === 'text') {
    const own = size * (shape.scale ?? 1);
    const align = shape.anchor === 'end' ? 'right' : shape.anchor ? 'center' : 'left';
    pdf.setFont(fontName, 'normal', shape.bold ? 600 : 400).setFontSize(own * pointsPerMillimetre);
    pdf.setTextColor(colour).text(printable(shape.text), x, y + 0.36 * own, { align });
  } else if (shape.kind === 'line') {
    pdf.setDrawColor(colour).setLineWidth(shape.width);
    pdf.line(x, y, shape.toX + paper.margin, shape.toY + paper.margin);
  } else {
    const radius = 0.26 * size;
    pdf.setDrawColor(colour).setLineWidth(size / 10);
    pdf.setFillColor(shape.hollow ? palettes.light.background : colour);
    if (shape.tone === 'popular') pdf.rect(x - radius, y - radius, 2 * radius, 2 * radius, 'F');
    else pdf.circle(x, y, radius, 'FD');
  }
}

/** The report on one sheet of A4, in the largest type up to 10.5 pt that fits. */
export function reportPdf(page: OnePage): Promise<ArrayBuffer> {
  const layouts = range(10.5, 5, -0.25).map((points) => layOut(page, points / pointsPerMillimetre));
  const { shapes, size } =
    layouts.find(({ height }) => height <= paper.height - 2 * paper.margin) ?? layouts.at(-1)!;
  const text = shapes.map((shape) => (shape.kind === 'text' ? printable(shape.text) : '')).join('');
  return makePdf({ ...paper, title: page.title, text, otherwise: 'HTML' }, (pdf) =>
    shapes.forEach((shape) => paint(pdf, shape, size)),
  );
}
