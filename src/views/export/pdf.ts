import { svg2pdf } from 'svg2pdf.js';
import { makePdf } from '../../figures/file/pdfDocument';
import { wellFormed } from '../../figures/file/standAlone';

/** A `Sheet`'s markup as a vector PDF of one page, `width` by `height` mm, with its font inside. */
export async function toPdf(markup: string, width: number, height: number, title: string): Promise<Blob> {
  const svg = new DOMParser().parseFromString(wellFormed(markup), 'image/svg+xml').documentElement;
  const page = { width, height, title, text: svg.textContent, otherwise: 'PNG or SVG' };
  const bytes = await makePdf(page, (pdf) => svg2pdf(svg, pdf, { width, height }));
  return new Blob([bytes], { type: 'application/pdf' });
}
