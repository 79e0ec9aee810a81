import type { Element } from '@xmldom/xmldom';
import type { jsPDF } from 'jspdf';
import svgpath from 'svgpath';
import { fontName } from '../parts/look';

/* It knows what figures are drawn with, and no more of SVG. Converters that know all of it need a browser, which the command lacks. */

type Attributes = Record<string, string>;

const attributesOf = (element: Element): Attributes =>
  Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));

const childrenOf = (element: Element) =>
  Array.from(element.childNodes).filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);

const rectangle = ({ x = '0', y = '0', width, height }: Attributes) =>
  `M${x} ${y}h${width}v${height}h-${width}Z`;

function outlineOf(element: Element): string | undefined {
  const own = attributesOf(element);
  if (element.tagName === 'rect') return rectangle(own);
  if (element.tagName !== 'ellipse') return own.d;
  const arc = (sign: number) => `a${own.rx} ${own.ry} 0 0 1 ${2 * sign * Number(own.rx)} 0`;
  return `M${own.cx} ${own.cy}m${own.rx} 0${arc(-1)}${arc(1)}Z`;
}

const inherited = /^(fill|stroke|font)/;
const aligns = { start: 'left', middle: 'center', end: 'right' } as const;

/** Paints a figure across a page that is `width` mm wide. */
export function paintSvg(pdf: jsPDF, root: Element, width: number): void {
  const scale = width / Number(root.getAttribute('viewBox')!.split(' ')[2]);
  const clips = new Map(
    Array.from(root.getElementsByTagName('clipPath'), (clip) => [`url(#${clip.getAttribute('id')})`, clip]),
  );

  function trace(outline: string, transform: string): void {
    svgpath(outline)
      .transform(transform)
      .abs()
      .unshort()
      .unarc()
      .iterate(([command, ...values], _, x, y) => {
        const [a, b, c, d] = values as number[];
        const third = (from: number, to: number) => from + (2 * (to - from)) / 3;
        if (command === 'M') pdf.moveTo(a, b);
        else if (command === 'Z') pdf.close();
        else if (command === 'C') pdf.curveTo(...(values as Parameters<jsPDF['curveTo']>));
        else if (command === 'Q') pdf.curveTo(third(x, a), third(y, b), third(c, a), third(d, b), c, d);
        else pdf.lineTo(command === 'V' ? x : a, command === 'H' ? y : command === 'V' ? a : b);
      });
  }

  function clipTo(outline: string, transform: string): void {
    trace(outline, transform);
    pdf.clip().discardPath();
  }

  function draw(element: Element, style: Attributes, transform: string, opacity: number): void {
    const [fills, strokes] = [style.fill, style.stroke].map((colour) => colour && colour !== 'none');
    const [ofFill, ofStroke] = ['fill-opacity', 'stroke-opacity'].map(
      (name) => opacity * Number(style[name] ?? 1),
    );
    if (ofFill < 1 || ofStroke < 1)
      pdf.setGState(pdf.GState({ opacity: ofFill, 'stroke-opacity': ofStroke }));
    if (fills) pdf.setFillColor(style.fill).setTextColor(style.fill);
    if (strokes) {
      pdf.setDrawColor(style.stroke).setLineWidth(scale * Number(style['stroke-width'] ?? 1));
      pdf.setLineCap(style['stroke-linecap'] ?? 'butt').setLineJoin(style['stroke-linejoin'] ?? 'miter');
      pdf.setLineDashPattern(
        style['stroke-dasharray']?.split(' ').map((length) => scale * Number(length)) ?? [],
        0,
      );
    }
    const outline = outlineOf(element);
    if (outline) {
      trace(outline, transform);
      pdf[fills && strokes ? 'fillStroke' : strokes ? 'stroke' : 'fill']();
    } else if (element.tagName === 'text') {
      const { x, y, 'text-anchor': anchor = 'start' } = attributesOf(element);
      pdf.setFont(fontName, 'normal', Number(style['font-weight'] ?? 400));
      pdf.setFontSize(scale * Number(style['font-size']) * pdf.internal.scaleFactor);
      svgpath(`M${x} ${y}`)
        .transform(transform)
        .iterate(([, left, top]) => {
          const look = {
            align: aligns[anchor as keyof typeof aligns],
            renderingMode: strokes ? 'fillThenStroke' : 'fill',
          } as const;
          pdf.text(element.textContent ?? '', left!, top!, look);
        });
    }
  }

  function paint(element: Element, outer: Attributes, before: string, faded: number): void {
    const own = attributesOf(element);
    const style = {
      ...outer,
      ...Object.fromEntries(Object.entries(own).filter(([name]) => inherited.test(name))),
    };
    const [transform, opacity] = [`${before} ${own.transform ?? ''}`, faded * Number(own.opacity ?? 1)];
    pdf.saveGraphicsState();
    // A figure within a figure is drawn at its own place and size, and cut off at its edge.
    if (element.tagName === 'svg' && element !== root) clipTo(rectangle(own), transform);
    if (own['clip-path']) clipTo(outlineOf(childrenOf(clips.get(own['clip-path'])!)[0])!, transform);
    if (['svg', 'g'].includes(element.tagName))
      for (const child of childrenOf(element)) paint(child, style, transform, opacity);
    else draw(element, style, transform, opacity);
    pdf.restoreGraphicsState();
  }

  paint(root, { fill: '#000000' }, `scale(${scale})`, 1);
}
