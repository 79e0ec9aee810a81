import { DOMParser } from '@xmldom/xmldom';
import { jsPDF } from 'jspdf';
import { Refusal } from '../../core/refusal';
import { fontName } from '../parts/look';
import { loadFonts } from './fonts';
import { paintSvg } from './paintSvg';
import { wellFormed } from './standAlone';

interface PdfPage {
  /** In mm. */
  width: number;
  height: number;
  title: string;
  /** The formats to offer if the font lacks some of the text. */
  otherwise: string;
}

/** A figure's markup as a vector PDF of one page, with Inter inside. */
export async function toPdf(
  markup: string,
  { width, height, title, otherwise }: PdfPage,
): Promise<Uint8Array<ArrayBuffer>> {
  const svg = new DOMParser().parseFromString(wellFormed(markup), 'text/xml').documentElement!;
  const pdf = new jsPDF({
    unit: 'mm',
    format: [width, height],
    orientation: width > height ? 'landscape' : 'portrait',
    compress: true,
    // Publishers refuse a file that names a font without holding it.
    putOnlyUsedFonts: true,
  });
  pdf.setProperties({ title, creator: 'Tangency' });
  const fonts = await loadFonts();
  for (const { name, weight, base64 } of fonts) {
    pdf.addFileToVFS(name, base64);
    pdf.addFont(name, fontName, 'normal', weight);
  }

  const { metadata } = pdf.setFont(fontName, 'normal').getFont();
  const absent = [...new Set(svg.textContent)].filter(
    (character) => !metadata.characterToGlyph(character.codePointAt(0)),
  );
  if (absent.length) {
    throw new Refusal(
      `The PDF’s font has no “${absent.slice(0, 12).join('')}”. Export ${otherwise}, which can take such characters from this machine’s fonts.`,
    );
  }
  paintSvg(pdf, svg, width);
  // jsPDF names both weights by their family, and a typesetter that merges fonts by name would confuse them.
  for (const { name, weight } of fonts) pdf.setFont(fontName, 'normal', weight).getFont().fontName = name;
  return new Uint8Array(pdf.output('arraybuffer'));
}
