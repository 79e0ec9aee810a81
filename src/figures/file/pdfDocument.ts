import { jsPDF } from 'jspdf';
import { Refusal } from '../../core/refusal';
import { fontName } from '../parts/look';
import { loadFonts } from './fonts';

interface PdfPage {
  /** In mm. */
  width: number;
  height: number;
  title: string;
  /** All that will be written, and the formats to offer if the font lacks some of it. */
  text: string;
  otherwise: string;
}

/** A PDF of one page with Inter inside, on which `paint` draws in mm. */
export async function makePdf(
  { width, height, title, text, otherwise }: PdfPage,
  paint: (pdf: jsPDF) => unknown,
): Promise<ArrayBuffer> {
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
  const absent = [...new Set(text)].filter(
    (character) => !metadata.characterToGlyph(character.codePointAt(0)),
  );
  if (absent.length) {
    throw new Refusal(
      `The PDF’s font has no “${absent.slice(0, 12).join('')}”. Export ${otherwise}, which can take such characters from this machine’s fonts.`,
    );
  }
  await paint(pdf);
  // jsPDF names both weights by their family, and a typesetter that merges fonts by name would confuse them.
  for (const { name, weight } of fonts) pdf.setFont(fontName, 'normal', weight).getFont().fontName = name;
  return pdf.output('arraybuffer');
}
