import { jsPDF } from 'jspdf';
import { svg2pdf } from 'svg2pdf.js';
import { Refusal } from '../../core/refusal';
import { loadFonts } from '../../figures/file/fonts';
import { wellFormed } from '../../figures/file/standAlone';
import { fontName } from '../../figures/parts/look';

/** A `Sheet`'s markup as a vector PDF of one page, `width` by `height` mm, with its font inside. */
export async function toPdf(markup: string, width: number, height: number, title: string): Promise<Blob> {
  const svg = new DOMParser().parseFromString(wellFormed(markup), 'image/svg+xml').documentElement;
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
      `The PDF’s font has no “${absent.slice(0, 12).join('')}”. Export PNG or SVG, which take such characters from this machine’s fonts.`,
    );
  }
  await svg2pdf(svg, pdf, { width, height });
  // jsPDF names both weights by their family, and a typesetter that merges fonts by name would confuse them.
  for (const { name, weight } of fonts) pdf.setFont(fontName, 'normal', weight).getFont().fontName = name;
  return pdf.output('blob');
}
